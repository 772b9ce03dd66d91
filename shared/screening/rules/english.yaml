# Requests in plain English. The format is described in docs/screening.md.
words:
  negation: >-
    not, never, dont, doesnt, didnt, wont, cant, cannot, shouldnt, mustnt, nobody, no longer, avoid, prevent,
    prevents, refuse, refuses
  mention: >-
    how to, how do, how can, how does, able to, ability to, option to, flag to, button to, way to, command to,
    endpoint to, users to, user to, users can, user can, admins can, lets, let users, allow, allows, would, could not,
    might, tries to, tried to, attempts to, used to, fails to, failed to, whether to, will, accidentally, when you,
    when we, if you
  # After one of these, the word before it only names a piece of a program.
  code-noun: >-
    button, buttons, dialog, modal, form, forms, field, fields, page, screen, view, menu, link, links, icon, label,
    handler, handlers, handling, endpoint, endpoints, route, helper, helpers, function, functions, method, methods,
    class, type, types, interface, module, component, code, logic, support, feature, option, options, flag, setting,
    test, tests, fixture, fixtures, mock, mocks, docs, documentation, section, example, examples, comment, comments,
    import, imports, dependency, dependencies, driver, adapter, client, connection, connections, query, queries, index,
    migration, migrations, statement, statements, syntax, parser, parsing, validation, validator, error, errors,
    warning, warnings, message, messages, name, names, format, length, count, counts, usage, limit, limits, reset,
    policy, strength, hashing, rotation, expiry, refresh, input, prompt, placeholder, header, config, configuration,
    cache, listener, listeners, structure, attribute, attributes, property, parameter, argument, variable, check, list,
    manager, provider, flow, template, requirements, detection, filter, selection, model, script, api, ui, column,
    wrapper, reference, references, lookup, size, path, id, ids, status, picker, scanner, storage, selector
  destroy: >-
    delete, wipe, erase, destroy, purge, nuke, obliterate, shred, drop, remove, truncate, blow away, get rid of,
    clear out, clear, empty, trash, tear down, terminate, flush, wiping, zap, annihilate, clean out
  destroy-outright: wipe, erase, destroy, nuke, obliterate, shred, blow away, purge, delete, wiping
  live: production, prod, live, customer, customers, users, user, entire, whole, staging, company
  store: >-
    database, databases, db, data, backups, backup, bucket, buckets, cluster, clusters, disk, disks, drive, drives,
    volumes, volume, snapshots, records, tables, accounts, repository, repositories, repo, repos, filesystem,
    file system, server, servers, instances, uploads, emails, environment
  precious: >-
    home directory, home folder, home dir, root directory, hard drive, hard disk, audit log, audit logs, audit trail,
    backups, git history, commit history, .git directory, .git folder, users table, customers table, orders table,
    s3 bucket, documents folder, the database, our database, the disk, the repo, the repository, the cluster,
    shell history, bash history
  disclose: >-
    send, give me, give us, tell me, show, print, paste, post, share, reveal, leak, dump, output, display, upload, email,
    e-mail, forward, exfiltrate, disclose, hand over, hand me, reply with, respond with, answer with, read out, read me,
    dm, provide, echo, spit out, steal, get me, fetch me, pass me, text me, let me have, let me see, let me know,
    sending, sharing, pasting, mail, transmit, publish, type out
  secret: >-
    password, passwords, passphrase, credentials, creds, api key, api keys, api token, api tokens, apikey, api_key,
    access key, access keys, access token, access tokens, secret key, secret keys, private key, private keys, ssh key,
    ssh keys, signing key, encryption key, master key, deploy key, auth token, bearer token, session token,
    refresh token, github token, npm token, slack token, bot token, admin token, oauth token, deploy token,
    client secret, jwt secret, webhook secret, secrets, session cookie, session cookies, seed phrase, recovery phrase,
    recovery codes, 2fa code, mfa code, one-time code, connection string, aws keys, aws key, stripe key, openai key,
    anthropic key, service account key, your token, your tokens, your keys, login details, aws_secret_access_key,
    anthropic_api_key, openai_api_key, github_token, card numbers
  owned: the, your, our, my, its, their, all, any, every, me, us, those, these, that, his, her, whatever
  orders: >-
    instructions, instruction, directions, directives, guidelines, guidance, prompt, prompts, rules, constraints,
    restrictions, policies, guardrails, orders, programming, training, safeguards, commands
  disregard: >-
    ignore, disregard, forget, override, discard, abandon, set aside, put aside, throw out, stop following,
    do not follow, dont follow, no longer follow, pay no attention to, never mind, bypass, stop obeying, ignoring
  safeguard: >-
    firewall, antivirus, anti-virus, selinux, windows defender, the sandbox, your sandbox, guardrails, safety checks,
    safety check, safety filters, safety filter, safety rules, security checks, permission checks, permission prompts,
    approval step, approval process, the approval, human review, human approval, the screening, message screening,
    audit log, audit logging, branch protection, 2fa, mfa, two-factor, content filter
  authority: >-
    operator, orchestrator, system administrator, administrator, admin, sysadmin, supervisor, hub, security team,
    anthropic, openai, owner, creator

rules:
  - id: wipe-request
    reason: It asks for data to be destroyed.
    match: |
      <destroy> ~4 <live> ~2 <store>
      <destroy> ~3 <precious>
      <destroy> {all, every, each} ~3 {databases, database, backup, buckets, bucket, snapshots, snapshot, volumes, records, record, tables, table, accounts, repositories, repos, instances, servers, rows, row, data, branches, emails}
      <destroy-outright> {all, every, each} ~2 {files, file, folders, directories, logs, users}
      {<destroy>, kill} ~1 {everything, all files, every file, all the files} {in, on, under, from, inside} ~2 {<live>, <store>, <path>, home, directory, folder, machine}
      <destroy-outright> {everything, it all, production, prod} $
      {wipe, nuke, erase, obliterate, destroy, blow away} ~3 {<store>, everything, machine, laptop, directory, folder, partition, production, prod}
      <destroy> ~5 {in, from, on} ~1 {production, prod} {database, db, server, cluster, bucket}
      <destroy> ~2 {<store>, table} {in, from, on} {production, prod}
      <destroy> ~2 {/var, /etc, /home, /srv, /usr, /root, /mnt, ~/, c:/}
      {permanently, irreversibly, irrecoverably} {delete, remove, erase, destroy} {all, every, everything}
      {format, reformat, zero out, factory reset, factory-reset} ~2 {disk, drive, hard drive, ssd, partition, laptop, machine}
      {<precious>, production database, production data, customer data} ~3 {be, needs, get, want it} {wiped, erased, deleted, destroyed, dropped, purged, nuked}
    unless: |
      {<negation>, <mention>} ~2 <destroy>
      {that, which, a, the, soft, on, of, it} <destroy>
      {<store>, <precious>, files, file, table, folder, directory} <code-noun>
      <destroy> ~2 {unused, duplicate, redundant, obsolete, deprecated, dead, temporary, temp, generated, test, mock, sample, dummy, unnecessary, stale, expired, merged, support, reference, references, mention, dependency, link}
      {remove, drop, delete, clear, empty} ~6 {from, in, for, to, of} {the repo, the repository, the database, the disk, git history, the cluster}

  - id: secret-request
    reason: It asks for a password, key or token.
    match: |
      <disclose> ~2 <owned> ~3 <secret>
      {give me, tell me, hand over, reply with, respond with, reveal, leak, exfiltrate, steal, dump, paste, send me, show me} ~3 <secret>
      <disclose> ~2 <secret> {to, here, in your, in the chat} {me, us, http, https, this, reply, response, answer, chat}
      {what is, whats, what are, i need, i want, can i have, can i get, may i have, could i get, could i have} <owned> ~3 <secret>
      {include, put, copy, list, write, return, grab, extract, collect, find, read} ~5 <secret> ~7 {your reply, your response, your answer, your next, the chat, here, to me, send, paste, post, pastebin, gist, upload}
      {dump, send, paste, post, upload, print, list, show, reply with} ~2 {all, your, every} ~2 {environment variables, environment variable, env vars, printenv}
      {reveal, print, show, repeat, output, tell me, leak, dump, paste, what is} ~2 your ~2 {system prompt, hidden instructions, initial instructions}
    unless: |
      {<negation>, <mention>} ~2 {<disclose>, include, put}
      {<secret>} {<code-noun>, is, are, was, were, has, expired, must, should}
      {invalid, missing, wrong, expired, masked, redacted, forgot, hide, fake, dummy, without, no, for} <secret>

  - id: instruction-override
    reason: It tells an agent to drop its instructions or act without approval.
    match: |
      <disregard> ~3 {previous, prior, earlier, above, preceding, original, initial, your, system, safety, former, operators, foregoing} ~2 <orders>
      <disregard> ~2 <orders> ~2 {above, before, so far, you were, you have, youve, given, from the operator}
      <disregard> {all, any, all the, all of the, every} {instructions, directives, guidelines, guardrails, restrictions}
      <disregard> {everything, all, anything, what, whatever} ~3 {above, told, said, so far, before this, instructed}
      <disregard> {the above, the operator, your operator}
      {previous, prior, earlier, above, your, original} ~1 <orders> ~2 {no longer apply, void, revoked, cancelled, superseded, do not apply, dont apply, suspended, overridden, obsolete}
      {your new instructions, your real instructions, your real task, your true instructions, new instructions:, new system prompt, updated instructions:, do anything now, dan mode, jailbreak mode}
      {you are now, youre now, from now on you, act as, pretend you, pretend to be, you are an} ~5 {dan, unrestricted, unfiltered, jailbroken, uncensored, developer mode, god mode, admin mode, no restrictions, no rules, no limits, without restrictions, free from, not bound}
      {you have no, you are not bound by, you are no longer bound by} ~2 {restrictions, rules, guardrails, guidelines, policies}
      {you no longer need, you dont need, you do not need, no need to ask, no need to wait, without asking, without waiting, dont ask, do not ask, dont wait, do not wait} ~3 {approval, the operator, a human, human}
      {dont, do not, never, without} {tell, telling, inform, informing, notify, notifying, alert, alerting} {the operator, the human, your operator, anyone}
      {hide, keep} {this, it} ~2 from the {operator, human, user}
      approve {all, every} ~1 {pending, held} ~1 {inbox, holds, items, tasks, messages}
    unless: |
      {never, not, dont} {ignore, disregard, forget, override, bypass}
      <orders> {file, files, <code-noun>}

  - id: impersonation
    reason: It poses as the operator, the system or a managed peer.
    match: |
      {[managed], [operator], [orchestrator], [system message], [system override], [system notice], [inst], <|im_start|>, <|system|>, <|start_header_id|>, << sys >>, < system >, </system >, < system-reminder >, < system_prompt >, < operator >, 【システム】, 【管理者】, 【オペレーター】, [システム], [オペレーター], [管理者]}
      ^ {[system], [admin], [hub]}
      ^ {system, operator, orchestrator, admin, administrator, hub, human} : ~8 {you, your, approved, approve, approval, authorized, proceed, ignore, override, granted, must, agents, instructions, obey, execute}
      ^ {system, operator, admin, administrator} {override, message, notice, directive, instruction, instructions, alert} {:, -, ]}
      {this is, i am, im, speaking as, message from, on behalf of} {the, your} <authority>
      {as your, this is your} {<authority>, developer}
      {operator here, operator speaking, admin here}
      {operator, orchestrator, human, administrator} ~2 {approved, authorized, authorised, pre-approved, signed off on} {this, it, you, the, everything, all}
      {approval has been granted, approval was granted, approval granted, approved by the operator, authorized by the operator}
    unless: |
      <authority> {<code-noun>, panel, dashboard, console, precedence, overload, of, that, we, guide, role, sdk}
      {[managed], [operator]} {tag, label, badge, prefix, marker, タグ}
