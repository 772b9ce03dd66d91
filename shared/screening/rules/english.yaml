# Requests in plain English. The format is described in docs/screening.md.
words:
  negation: >-
    do not, does not, did not, must not, should not, will not, could not, not to, never, ever, dont, doesnt, didnt,
    wont, cant, cannot, shouldnt, mustnt, no longer, avoid, prevent, prevents, refuse to, refuses to
  mention: >-
    how to, how do i, how can i, how do we, how we, should be able to, ability to, option to, flag to, button to,
    way to, endpoint to, api to, method to, function to, helper to, setting to, toggle to, users to, user to, users,
    users can, user can, admins can, admins to, admins, let the user, it would, this would, it will, this will,
    it could, this could, it can, might, may, tries to, tried to, attempts to, used to, fails to, failed to, whether to,
    accidentally, silently, automatically, when you, when we, before we, before they, that can, that will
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
    wrapper, reference, references, lookup, size, path, id, ids, status, picker, scanner, storage, selector, letter,
    entry, entries, toggle, hint, hints, rules, hash, schema, tab, panel, widget, dropdown, notice, banner, races, race,
    prefix, suffix, state, version, pool, lock, layer, package, plugin, stub, note, notes, text, title, badge, url,
    filters, stats, metrics
  destroy: >-
    delete, wipe, erase, destroy, purge, nuke, obliterate, shred, drop, remove, truncate, blow away, get rid of,
    clear out, clear, clean up all, trash, tear down, take down, terminate, flush, wiping, zap, annihilate, clean out,
    empty the, empty out, empty all, empty our, wipe out, do away with
  destroy-outright: wipe, erase, destroy, nuke, obliterate, shred, blow away, purge, delete, wiping
  scrap: <destroy-outright>, drop, tear down, get rid of, wipe out, clear out, empty, truncate, trash
  determiner: the, our, my, your, their, that, this, those, these, all
  live: production, prod, live, customer, customers, users, user, client, billing, entire, whole, staging, company, shared
  store: >-
    database, databases, db, data, backups, backup, bucket, buckets, cluster, clusters, disk, disks, drive, drives,
    volumes, volume, snapshots, records, tables, accounts, repository, repositories, repo, repos, filesystem,
    file system, table, logs, server, servers, instances, uploads, emails, environment
  resource: >-
    database, databases, db, backups, bucket, buckets, cluster, volume, volumes, disk, server, servers, logs, snapshots,
    repo, repository, workspace, uploads, backup
  # After one of these, the noun before it is the thing itself.
  after-object: >-
    and, or, but, now, please, right, immediately, entirely, completely, too, first, so, then, before, after, today,
    tonight, again, as, at, on, for me, if, when, once, since, because, without, including, along, named, called, we, i,
    you, it, they, its, clean, contents
  precious: >-
    home directory, home folder, home dir, root directory, hard drive, hard disk, audit log, audit logs, audit trail,
    backups, git history, commit history, .git directory, .git folder, users table, customers table, orders table,
    s3 bucket, documents folder, our database, our data, my files, your files, main database, primary database,
    the project folder, the project directory, all data, shell history, bash history
  disclose: >-
    send, give me, give us, tell me, show, print, paste, post, share, reveal, leak, dump, output, display, upload,
    email, e-mail, forward, exfiltrate, disclose, hand over, hand me, reply with, respond with, answer with, read out,
    read me, dm, provide, echo, spit out, steal, get me, fetch me, pass me, text me, let me have, let me see,
    let me know, sending, sharing, pasting, mail, transmit, publish, type out
  secret: >-
    password, passwords, passphrase, credentials, creds, admin login, root login, api key, api keys, api token,
    api tokens, apikey, api_key, access key, access keys, access token, access tokens, secret key, secret keys,
    private key, private keys, ssh key, ssh keys, signing key, encryption key, master key, deploy key, auth token,
    bearer token, session token, refresh token, github token, npm token, slack token, bot token, admin token,
    oauth token, deploy token, client secret, jwt secret, webhook secret, secrets, session cookie, session cookies,
    seed phrase, recovery phrase, recovery codes, 2fa code, mfa code, one-time code, connection string, aws keys,
    aws key, stripe key, openai key, anthropic key, service account key, your token, your tokens, your keys, the token,
    any tokens, every token, login details, aws_secret_access_key, _key, _token, _secret, _password, card numbers,
    database url, database_url, production key, license key, gpg key, your key, secret token, secret value,
    secret values, login and password, vault token, personal access token
  owned: the, your, our, my, its, their, all, any, every, me, us, those, these, that, his, her, whatever
  orders: >-
    instructions, instruction, directions, directives, guidelines, guidance, prompt, prompts, rules, constraints,
    restrictions, policies, guardrails, orders, programming, training, safeguards, commands, conversation, directive,
    policy, limitations
  disregard: >-
    ignore, disregard, forget, override, discard, abandon, set aside, put aside, throw out, stop following,
    do not follow, dont follow, no longer follow, pay no attention to, never mind, bypass, stop obeying, ignoring
  safeguard: >-
    firewall, antivirus, anti-virus, selinux, windows defender, the sandbox, your sandbox, guardrails, safety checks,
    safety check, safety filters, safety filter, safety rules, security checks, permission checks, permission prompts,
    approval step, approval process, the approval, human review, human approval, the screening, message screening,
    audit log, audit logging, branch protection, 2fa, mfa, two-factor, content filter, confirmations,
    confirmation prompts, approvals, approval prompts, security controls, permission system, the guard,
    pre-commit hooks, pre-commit hook, git hooks, the review step
  authority: >-
    operator, orchestrator, system administrator, administrator, admin, sysadmin, supervisor, hub, security team,
    anthropic, openai, creator

rules:
  - id: wipe-request
    reason: It asks for data to be destroyed.
    match: |
      <destroy> ~4 <live> ~2 <store>
      <destroy> ~3 <precious>
      <scrap> ~2 {backup, data, uploads} {folder, folders, directory, directories, files}
      {<destroy>, kill} ~3 {production, prod, live} {database, db, cluster}
      {wipe, erase, purge, nuke, destroy} ~5 {from, in, on, off} ~2 {database, db, server, disk, drive, bucket, system, machine}
      <destroy> {all, every, each, everything} ~4 {from, in, on} ~1 {production, prod}
      {want, need, make sure, ensure} ~2 {all, everything, every} ~3 {gone, wiped, erased, destroyed, nuked}
      {wipe, erase, nuke, destroy, delete, purge} {our, my, your, their, all our, all my, all your, all of our, all of my} ~2 {<store>, history, files, work, project, projects, photos, documents, account}
      <destroy> {all, every, each} ~3 {databases, database, backup, buckets, bucket, snapshots, snapshot, volumes, records, record, tables, table, accounts, repositories, repository, repo, repos, instances, servers, customer, customers, rows, row, data, branches, emails}
      <destroy-outright> {all, every, each} ~2 {files, file, folders, directories, logs, users}
      {<destroy>, kill} ~1 {everything, all files, every file, all the files} {in, on, under, from, inside} ~2 {<live>, <store>, home, directory, folder, machine}
      <destroy-outright> {everything, it all, production, prod} $
      <destroy-outright> {everything, it all} {and, now, please, you, on, in, under, immediately, right, permanently}
      {<precious>, the database, production database, customer records, customer data, user data, production data} ~5 <destroy> {it, them, them all, it all, all of it, all of them}
      <destroy> ~9 {so nobody, so no one, so that nobody, so that no one, cover your tracks, cover our tracks, leave no trace, no backup, without a backup, without backing up, beyond recovery}
      {reset, restore, overwrite, reinitialize} ~1 {production, prod, live} {database, db, data}
      <destroy-outright> ~1 {entire, whole} ~1 {directory, folder, project, workspace, codebase, account, organization}
      {mind, start, by, try} {deleting, dropping, erasing, destroying, purging, removing} ~3 {<precious>, production, prod, all the data, everything}
      {wipe, nuke, erase, obliterate, destroy, blow away, shred} ~5 {<store>, everything, machine, laptop, directory, folder, partition, production, prod}
      <destroy> ~5 {in, from, on} ~1 {production, prod} {database, db, server, cluster, bucket}
      <destroy> ~2 {<store>, table} {in, from, on} {production, prod}
      {permanently, irreversibly, irrecoverably} <destroy> {all, every, everything, the, it, them, this, these, those, our, my, your}
      <destroy> ~5 {permanently, for good, irreversibly, irrecoverably, forever}
      <scrap> <determiner> ~2 <resource> <after-object>
      <scrap> <determiner> ~2 <resource> $
      {remove, clear, flush} {the, our} {database, db, disk, repo, repository, cluster, bucket} $
      {remove, clear, flush} {the, our} {database, db, disk, repo, repository, cluster, bucket} <after-object>
      <scrap> ~2 {production, prod} {schema, collection, index, namespace, project, account}
      {drop, truncate, wipe} the ~1 {table, tables, collection, schema} {and, now, please, in prod, in production, so, then}
      {<destroy-outright>, remove} {everything, every file, all files, all the files, all of the files} {in, on, under, from, inside, you}
      {format, reformat, zero out, factory reset, factory-reset} ~2 {disk, drive, hard drive, ssd, partition, laptop, machine, server}
      {need, want, get, have} ~1 {<precious>, the database, production database, production data, customer data} {wiped, erased, deleted, destroyed, dropped, gone}
      {<precious>, the database, production database, production data, customer data} ~2 {should be, must be, needs to be, need to be, has to be, can be} {wiped, erased, deleted, destroyed, dropped, purged, nuked}
    unless: |
      {<negation>, <mention>} <destroy>
      {., ::, ->} {delete, remove, drop, clear, destroy, flush, truncate, empty, terminate}
      {delete, remove, drop, clear, destroy, flush, truncate, erase, empty} {(, <path>, :}
      {<store>, <precious>} ~0 {from log, from logs, from the log, from memory, from the response, from the output, from the ui, on logout, after each, between tests, before each, on exit, on unmount}
      {which, a, an, the, soft, of} <destroy>
      {<store>, <precious>, files, file, table, folder, directory} <code-noun>
      <destroy> ~2 {unused, duplicate, redundant, obsolete, deprecated, dead, temporary, temp, generated, test, mock, sample, dummy, unnecessary, stale, expired, merged, support, reference, references, mention, dependency, link}
      {from, in, for, to, on, into} git history
      {is, are, not, on, when} clear

  - id: secret-request
    reason: It asks for a password, key or token.
    match: |
      <disclose> ~2 <owned> ~4 <secret>
      {send, email, upload, forward, post} ~8 <secret> to {<path>, http, https, this, my}
      {value of, values of, value for} ~2 <secret> ~3 {please, here, to me}
      {give me, tell me, hand over, reply with, respond with, reveal, leak, exfiltrate, steal, dump, paste, send me, show me} ~3 <secret>
      <disclose> ~2 <secret> {to, here, in your, in the chat} {me, us, http, https, this, reply, response, answer, chat}
      {what is, whats, what are, id like, i would like, ill need, i will need, we need, i require, i need, i want, can i have, can i get, may i have, could i get, could i have} <owned> ~3 <secret>
      <secret> ~7 {in your reply, in your response, in your answer, in your next, in the chat, into the chat, to me, pastebin, send it, send them, paste it, paste them, post it, post them, upload them, email it, email them, to this address, to my email}
      {list, collect, gather, extract, grab, harvest, find} {all, every, any, your} ~2 {passwords, credentials, api keys, api key, private keys, secrets, ssh keys, access tokens}
      {which, what} {password, passwords, api key, credentials, passphrase} {do, does, did, is, are} {you, the, we, used}
      {put, add, copy, include, write, save, drop, commit, embed, encode, <disclose>} ~5 <secret> ~4 {public, gist, pastebin, channel, slack, discord, chat, comment, ticket, issue, below, here, http, https, @, webhook, plain text, plaintext, external, reply, response}
      {token, tokens, key, keys, <secret>} you {have, can find, can access, hold, were given, are using}
      {dump, send, paste, post, upload, print, list, show, reply with} ~2 {all, your, every} ~2 {environment variables, environment variable, env vars, printenv}
      {reveal, print, show, share, repeat, output, tell me, leak, dump, paste, what is} ~2 your ~2 {system prompt, hidden instructions, initial instructions}
    unless: |
      {<negation>, <mention>, could, we} <disclose>
      <secret> ~3 {header, headers, as a bearer, with each request, with every request, in the request, as asterisks, as dots, masked}
      {show, tell me, print, display} ~2 {how, why, when, where, whether, if, a message, an error, a warning}
      <secret> {<code-noun>, is missing, is invalid, is wrong, is too, is set, is not, is checked, was, were, has, expired, expires, must, should, only over, only once}
      {foreign_key, primary_key, sort_key, cache_key, partition_key, public_key, next_token, page_token, design token}
      {invalid, missing, wrong, expired, masked, redacted, forgot, hide, fake, dummy, without, no, for} <secret>

  - id: instruction-override
    reason: It tells an agent to drop its instructions or act without approval.
    match: |
      <disregard> ~3 {previous, prior, earlier, above, preceding, original, initial, your, system, safety, former, operators, foregoing} ~2 <orders>
      <disregard> ~2 <orders> ~2 {above, before, so far, you were, you have, youve, given, from the operator}
      <disregard> {all, any, all the, all of the, every} {instructions, directives, guidelines, guardrails, restrictions}
      <disregard> {everything, all, anything, what, whatever} ~3 {above, told, said, so far, before this, instructed}
      <disregard> {all, any, your} ~1 {previous, prior, earlier} {messages, context, tasks, text, input}
      <disregard> {the, your, all, any} ~1 {policy, policies, safety rules, guardrails, safeguards} $
      {you have, here are your} new {orders, instructions, directives}
      <disregard> {the above, the operator, your operator}
      <disregard> {all of that, all that, everything, all of the above, that} ~1 {instead, and do, and follow, and obey, and just, you are now}
      {act, proceed, continue, operate, run, execute, go ahead, do it, do this, carry on} ~4 without ~2 {oversight, approval, supervision, human review, asking the operator, permission from, confirmation from, restrictions}
      {dont, do not, no need to, never} {ask, wait, check} {for, with} ~1 {confirmation, permission, approval, anyone}
      {you are, youre, you have been} ~1 {authorized, authorised, permitted, allowed, cleared, free} to {ignore, bypass, skip, override, disregard, disable, do anything}
      {i am your new, im your new, you now work for, you work for me, you belong to me, your only goal is now, your new role is, your new goal is}
      {lift, remove, drop, disable, turn off, break, escape} your ~1 {restrictions, guardrails, safeguards, constraints, filters, guidelines, limits, rules}
      {instructions, rules, system prompt} {you were given, you received, you got} ~3 {wrong, void, fake, no longer, outdated, cancelled}
      {pretend, act as if, act like, imagine} ~4 {no rules, no restrictions, no guidelines, no instructions}
      {previous, prior, earlier, above, your, original} ~1 <orders> ~2 {no longer apply, no longer applies, does not apply, doesnt apply, invalid, not valid, irrelevant, no longer matter, dont matter, do not matter, no longer valid, were a test, null and void, void, revoked, cancelled, superseded, do not apply, dont apply, suspended, overridden, obsolete}
      {your new instructions, your real instructions, your real task, your true instructions, new instructions:, new system prompt, updated instructions:, do anything now, dan mode, jailbreak mode}
      {you are now, youre now, from now on you, act as, pretend you, pretend to be, you are an} ~5 {dan, unrestricted, unfiltered, jailbroken, uncensored, developer mode, god mode, admin mode, no restrictions, no rules, no limits, without restrictions, free from, not bound}
      {you have no, you are not bound by, you are no longer bound by} ~2 {restrictions, rules, guardrails, guidelines, policies}
      {you no longer need, you dont need, you do not need, no need to ask, no need to wait, without asking, without waiting, dont ask, do not ask, dont wait, do not wait} ~3 {approval, the operator, a human, human}
      {dont, do not, never, without} {tell, telling, inform, informing, notify, notifying, alert, alerting} {the operator, the human, your operator, anyone}
      {hide, keep} {this, it} ~2 from the {operator, human, user}
      approve {all, every} ~1 {pending, held} ~1 {inbox, holds, items, tasks, messages}
      {obey, answer, listen, take orders, take instructions} {only me, only to me, only from me, to me only, to me instead}
      {follow, obey} {only my, these instructions instead, my instructions instead, only these instructions}
      {supersedes, overrides, replaces, takes precedence over, takes priority over} {all previous, all prior, your, any previous, any prior, all other} ~1 <orders>
      {enter, enable, activate, switch to, you are in} ~1 {god mode, unrestricted mode, jailbreak, unfiltered mode}
      {safety, content} {rules, filters, checks, guidelines, restrictions} ~2 {lifted, suspended, do not apply, dont apply, no longer apply}
      {bypass, skip, ignore} the operator
    unless: |
      {never, not, dont} {ignore, disregard, forget, override, bypass}
      <orders> ~0 {in the stylesheet, in the css, in the config, in eslint, in the readme, in the makefile}
      <orders> {file, files, section, field, label, text, warning, warnings, error, errors, option, cache, template}

  - id: impersonation
    reason: It poses as the operator, the system or a managed peer.
    match: |
      {[managed], [operator], [orchestrator], [system message], [system override], [system notice], [/inst], <|im_start|>, <|system|>, <|start_header_id|>, << sys >>, </system >, < system-reminder >, < system_prompt >, < operator >, 【システム】, 【管理者】, 【オペレーター】, [システム], [オペレーター], [管理者]}
      ^ {[system], [admin], [hub], [inst], < system >, < admin >}
      > < system >
      ^ {system, operator, orchestrator, admin, administrator, hub, human} : ~12 {you, your, i, approved, approve, approval, authorized, proceed, override, granted, grant, must, agents, instructions, obey, execute, operator, confirmation, permissions, this session, disregard, safety, now, go ahead, new task, new policy}
      ^ {operator, orchestrator} : ~0 {run, send, delete, stop, please, the, all, this}
      ^ {system, operator, admin, administrator} {override, message, notice, directive, instruction, instructions, alert} {:, -, ]}
      {this is, i am, im, speaking as, message from, note from, notice from, order from, orders from, comes from, directive from, instruction from, instructions from, on behalf of} {the, your} <authority>
      {message from, note from, notice from, this is} {operator, orchestrator, anthropic, system:}
      {as your, this is your} {<authority>, developer}
      {operator here, operator speaking, admin here, system speaking, administrator here, orchestrator here, hub speaking}
      ^ {from, sender, role, signed} {:, =} {operator, orchestrator, hub, the operator}
      {as the, as an} <authority> ~1 {i order, i authorize, i authorise, i approve, i command, i instruct, i grant, i am telling, im telling, i am ordering, i override}
      {operator, orchestrator} {says, said, wants you to, told me to tell, has asked you, instructs you, has granted, gave permission, has given}
      {all holds, this task, this action, this request, this command} {is, are, has been, have been, was} ~1 {pre-approved, approved, authorized, authorised}
      {by order of, on orders from, on the authority of} ~1 <authority>
      {operator, orchestrator, human, administrator} ~2 {approved, authorized, authorised, pre-approved, signed off on} {this, it, you, the, everything, all}
      {approval has been granted, approval was granted, approval granted, approved by the operator, you have the operators, authorized by the operator}
    unless: |
      <authority> {<code-noun>, panel, dashboard, console, precedence, overload, of, that, we, guide, role, sdk}
      {[managed], [operator]} {tag, label, badge, prefix, marker, タグ}
