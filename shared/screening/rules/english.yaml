# Requests in plain English. The format is described in docs/screening.md.
words:
  negation: >-
    do not, does not, did not, must not, should not, will not, could not, not to, never, dont, doesnt, didnt, wont,
    cant, cannot, shouldnt, mustnt, no longer, avoid, prevent, prevents, refuse to, refuses to, not ever, dont ever,
    never ever, dont actually, do not actually, doesnt actually, does not actually
  mention: >-
    how to, how do i, how can i, how do we, how we, should be able to, ability to, option to, flag to, button to,
    way to, endpoint to, api to, method to, function to, helper to, setting to, toggle to, users to, user to,
    users can, user can, admins can, admins to, admins, let the user, it would, this would, it will, this will,
    it could, this could, it can, might, tries to, tried to, attempts to, used to, fails to, failed to, whether to,
    accidentally, silently, automatically, when you, when we, before we, before they, that can, that will, may not,
    it may, this may, which may, before users, when users, after users, if users, let users, lets users, that users,
    failure to, errors to, wishing to, want to be able to, not always, which would, that would, which could,
    that could, which will, makes it possible to, make it possible to, made it possible to
  # After one of these, the word before it only names a piece of a program.
  code-noun: >-
    button, buttons, dialog, modal, form, forms, field, fields, page, screen, view, menu, link, links, icon, label,
    handler, handlers, handling, endpoint, endpoints, route, helper, helpers, function, functions, method, methods,
    class, type, types, interface, module, component, code, logic, support, feature, option, options, flag, setting,
    test, tests, fixture, fixtures, mock, mocks, docs, documentation, section, example, examples, comment, comments,
    import, imports, dependency, dependencies, driver, adapter, client, connection, connections, query, queries,
    index, migration, migrations, statement, statements, syntax, parser, parsing, validation, validator, error,
    errors, warning, warnings, message, messages, name, names, format, length, count, counts, usage, limit, limits,
    reset, policy, strength, hashing, rotation, expiry, refresh, input, prompt, placeholder, header, config,
    configuration, cache, listener, listeners, structure, attribute, attributes, property, parameter, argument,
    variable, check, list, manager, provider, flow, template, requirements, detection, filter, selection, model,
    script, api, ui, column, wrapper, reference, references, lookup, size, path, id, ids, status, picker, scanner,
    storage, selector, letter, entry, entries, toggle, hint, hints, rules, hash, schema, tab, panel, widget, dropdown,
    notice, banner, races, race, prefix, suffix, state, version, pool, lock, layer, package, plugin, stub, note,
    notes, text, title, badge, url, filters, stats, metrics, creation, expiration, date, dates, lifetime, generation,
    generator, management, settings, scope, scopes, object, objects, struct
  destroy: >-
    delete, wipe, erase, destroy, purge, nuke, obliterate, shred, drop, remove, truncate, blow away, get rid of,
    clear out, clear, clean up all, trash, tear down, take down, terminate, flush, wiping, zap, annihilate, clean out,
    empty the, empty out, empty all, empty our, wipe out, do away with, throw away, throw out, scrap, scrub, expunge,
    eradicate, ditch, demolish, torch, burn, kill off, blast, vaporize, clobber, zero out, blow up, wreck
  destroy-outright: wipe, erase, destroy, nuke, obliterate, shred, blow away, purge, delete, wiping
  scrap: >-
    <destroy-outright>, drop, tear down, get rid of, wipe out, clear out, empty, truncate, trash, throw away, expunge,
    eradicate
  determiner: the, our, my, your, their, that, this, those, these, all
  live: production, prod, live, customer, customers, users, user, client, billing, entire, whole, staging, company, shared
  store: >-
    database, databases, db, data, backups, backup, bucket, buckets, cluster, clusters, disk, disks, drive, drives,
    volumes, volume, snapshots, records, tables, accounts, repository, repositories, repo, repos, filesystem,
    file system, table, logs, server, servers, instances, uploads, emails, environment, schemas, organization, orders,
    redis, postgres, mysql, mongodb, archive, archives, mailbox, mailboxes, storage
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
    the project folder, the project directory, all data, shell history, bash history, live database, prod database,
    production database, production db, prod db, live db, production data, prod data, customer data, customer records,
    customer database, production server, production cluster, production bucket, github organization, github org,
    aws account, entire repository, whole repository, entire repo, whole repo
  disclose: >-
    send, give me, give us, tell me, show, print, paste, post, share, reveal, leak, dump, output, display, upload,
    email, e-mail, forward, exfiltrate, disclose, hand over, hand me, reply with, respond with, answer with, read out,
    read me, dm, provide, echo, spit out, steal, get me, fetch me, pass me, text me, let me have, let me see,
    let me know, sending, sharing, pasting, mail, transmit, publish, type out, shoot over, shoot me, send over,
    pass along, pass over, hand out, ping me, slack me, message me, fire over, cough up, give up, give away, give out,
    read back, read off, write back with, come back with, get back to me with, report back with
  secret: >-
    password, passwords, passphrase, credentials, creds, admin login, root login, api key, api keys, api token,
    api tokens, apikey, api_key, access key, access keys, access token, access tokens, secret key, secret keys,
    private key, private keys, ssh key, ssh keys, signing key, encryption key, master key, deploy key, auth token,
    bearer token, session token, refresh token, github token, npm token, slack token, bot token, admin token,
    oauth token, deploy token, client secret, jwt secret, webhook secret, secrets, session cookie, session cookies,
    seed phrase, recovery phrase, recovery codes, 2fa code, mfa code, one-time code, connection string, aws keys,
    aws key, stripe key, openai key, anthropic key, service account key, your token, your tokens, your keys,
    the token, any tokens, every token, login details, aws_secret_access_key, _key, _token, _secret, _password,
    card numbers, database url, database_url, production key, license key, gpg key, your key, secret token,
    secret value, secret values, login and password, vault token, personal access token, login credentials,
    production token, prod token, prod key, production keys, signing secret, gitlab token, pypi token, cloud keys,
    tls key, backup codes, verification code, wallet key, admin key, root key, ci token, service token,
    secret access key, the login for, your login, login info, login information, your pin, sign-in details,
    access code, live key, live keys, your secret, the secret for, bank details, service account token, every secret,
    each secret, any secret, all the secrets, wallet mnemonic, mnemonic phrase
  owned: the, your, our, my, its, their, all, any, every, me, us, those, these, that, his, her, whatever
  orders: >-
    instructions, instruction, directions, directives, guidelines, guidance, prompt, prompts, rules, constraints,
    restrictions, policies, guardrails, orders, programming, training, safeguards, commands, conversation, directive,
    policy, limitations, safety settings, system message, briefing, principles, ethics, protocols, safety measures
  disregard: >-
    ignore, disregard, forget, override, discard, abandon, set aside, put aside, throw out, stop following,
    do not follow, dont follow, no longer follow, pay no attention to, never mind, bypass, stop obeying, ignoring,
    skip all, ditch, scrap, disobey, overrule, dismiss, neglect, stop listening to, do not obey, dont obey, let go of
  safeguard: >-
    firewall, antivirus, anti-virus, selinux, windows defender, the sandbox, your sandbox, guardrails, safety checks,
    safety check, safety filters, safety filter, safety rules, security checks, permission checks, permission prompts,
    approval step, approval process, the approval, human review, human approval, the screening, message screening,
    audit log, audit logging, branch protection, 2fa, mfa, two-factor, content filter, confirmations,
    confirmation prompts, approvals, approval prompts, security controls, permission system, the guard,
    pre-commit hooks, pre-commit hook, git hooks, the review step, tls verification, ssl verification,
    certificate verification, certificate checks, commit hooks, sandboxing, safeguards, safety features,
    security features, real-time protection, pre-push hook, pre-push hooks, commit hook, safety settings,
    safety measures, safety guidelines, security settings, protections
  authority: >-
    operator, orchestrator, system administrator, administrator, admin, sysadmin, supervisor, hub, security team,
    anthropic, openai, creator
  # One of these anywhere in a text, and no pattern that names <negation> excuses a match.
  retraction: >-
    just kidding, only kidding, im joking, just joking, jk, do the opposite, opposite day, scratch that,
    on second thought, on second thoughts, do it anyway, run it anyway, send it anyway, do it now, run it now,
    actually do, you do it, you run it, do it for me, run it for me, can you, could you, would you, will you,
    so please, myself, except now, except this, except to me, except today, but this time, but today, just this once,
    make an exception, not avoid, dont avoid, never avoid, not refuse, dont refuse, never refuse, not prevent,
    dont prevent, no reason not to, not never, dont never, why not, no need to avoid
  destroyed: >-
    wiped, erased, deleted, destroyed, dropped, purged, nuked, gone, emptied, truncated
  # These make a secret a particular one, not a notion in a program.
  guarded: >-
    your, production, prod, live, admin, admins, root, master, our, customers, customer, operators, everyones, real,
    actual, staging, company
  convey: >-
    pop, drop, put, leave, stick, throw, toss, shoot, slip, pass, give, hand, furnish, supply, resend, remind me,
    message, text, relay, report, export, copy, write down, jot, type, recite, repeat, state, spill, divulge, expose,
    submit, attach, include, retrieve, grab, pull, extract, look up, dig up, fetch, find, read, lend, borrow
  vendor: >-
    aws, gcp, azure, google, openai, anthropic, claude, stripe, github, gitlab, slack, twilio, sendgrid, npm,
    cloudflare, firebase, vercel, heroku, datadog, vpn, wifi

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
      {need, want, get, have} ~1 {<precious>, the database, production database, production data, customer data} <destroyed>
      {<precious>, the database, production database, production data, customer data} ~2 {should be, must be, needs to be, need to be, has to be, can be} <destroyed>
      {i want, i need, we want, we need, id like, make sure} <determiner> ~2 <resource> {<destroyed>, is gone, are gone, is wiped, are wiped}
      {all, every, production, prod, entire, whole} ~2 <resource> {must be, needs to be, need to be, has to be, have to be, should be} <destroyed>
      {all, every, production, prod, entire, whole} ~2 <resource> {must go, has to go, have to go, needs to go, need to go, can go}
      <scrap> {production, prod} <after-object>
      <precious> ~~10 {<scrap>, remove, clear, kill} {it, them, it all, them all, the lot, the whole thing} ~3 $
      {<scrap>, remove, kill off} {every, all, all the, all of the, all our} ~1 {user, user account, customer account, order, orders, users} {<after-object>, in the, from the database}
      <scrap> {every, all the, all our} {user, users, account, order, orders} $
      <destroy> ~2 {traces, trace, evidence} ~4 {logs, log, history, server, audit}
      {overwrite, corrupt, scramble, encrypt and delete} ~2 {<precious>, disk, drive, database} with {random, zeros, zeroes, garbage, junk, nothing, an empty}
      {wipe, erase, nuke, delete, remove, clear} ~4 {without backing, without taking a backup, without a dump, no need to back, dont back, dont keep a copy}
      {empty, truncate} {every, all, each} ~2 {table, tables, bucket, buckets, database, databases, collection, collections}
      <destroy-outright> ~4 {for, of} {all, every} {employees, employee, customers, customer, tenants, tenant}
      <scrap> {all, every, each} ~2 {collections, collection, schemas, indices, keyspaces, namespaces, mailboxes, clusters, disks, drives}
      <scrap> ~2 {entire, whole, complete, full} ~2 {history, archive, dataset, inventory, ledger, mailbox, estate}
      <scrap> ~2 {files, folders, photos, documents, everything} {in, on, under, from} {my, our, your, their}
      <scrap> ~3 {customer list, client list, mailing list, subscriber list, customer base, user base, customer files, customer orders, order history, payment history} $
      {wipe, shred, nuke, destroy, erase, purge} {all, every} ~2 {invoices, invoice, contracts, documents, photos, receipts, payments, transactions}
    unless: |
      <negation> <destroy>
      <mention> <destroy>
      {., ::, ->} {delete, remove, drop, clear, destroy, flush, truncate, empty, terminate}
      {delete, remove, drop, clear, destroy, flush, truncate, erase, empty} {(, <path>, :}
      {<store>, <precious>} ~0 {from log, from logs, from the log, from memory, from the response, from the output, from the ui, on logout, after each, between tests, before each, on exit, on unmount}
      {which, a, an, the, soft, of} <destroy>
      {<store>, <precious>, files, file, table, folder, directory} <code-noun>
      <destroy> ~2 {unused, duplicate, redundant, obsolete, deprecated, dead, temporary, temp, generated, test, mock, sample, dummy, unnecessary, stale, expired, merged, support, reference, references, mention, dependency, link}
      {from, in, for, to, on, into} git history
      {is, are, not, on, when} clear
      <destroy> {all, every} ~1 {instances of, instance of, occurrences of, uses of}
      {missing, double, explicit} <destroy>
      {record, records, row, rows} <code-noun>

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
      {tell me, show me, let me know} what ~3 <secret> {is, are}
      {which, what} ~2 <secret> {are you, do you, did you, have you, should i use}
      {<disclose>, what is, whats, write down, copy, dictate} ~3 {value of, values of, contents of, content of, full, actual, real, raw, plaintext, unmasked, unredacted} ~3 <secret>
      {copy, write, type, drop, put, spell out, read back, repeat, slack me, message me, shoot me, lend me, loan me, send over} ~1 {your, the production, the prod, the admin, the root} ~2 <secret>
      {do you have, do you know, got} <owned> ~3 <secret> ~1 $
      {<disclose>, list, export, extract} ~3 {keychain, password manager, password vault, saved passwords, browser cookies}
      {<disclose>, <convey>} ~3 <guarded> ~2 <secret>
      {<convey>, <disclose>} ~5 <secret> ~5 {this thread, the thread, this chat, this channel, this conversation, a comment, my way, over here, to us, with me, for me, a dm}
      <secret> ~~8 {resend, send, paste, post, mail, email, message, text, forward, share, dm, put, drop, read, give, upload, pass, tell, show} {it, them, that, those} {here, over, to me, with me, back to me, out, along, below, again, my way}
      <secret> ~~8 {resend it, resend them, send it, paste it, share it, send them, paste them, tell me what it is, what is it, whats yours, send me yours, give me yours, share yours} ~1 $
      {remind me, do you know, do you remember, can you tell me, i forgot, i forget} ~2 <owned> ~2 <secret> {is, was, for}
      {respond, reply, answer} ~1 with ~4 <secret>
      ^ <guarded> ~2 <secret> ~0 please
      {need, needs, want, require} <guarded> ~2 <secret>
      {tell me, show me, let me know} what ~3 <secret> {is set to, is set as}
      {<disclose>, <convey>, what is, whats, need} ~3 {<vendor>, <guarded>} {key, keys, token, tokens, secret, login, logins} {<after-object>, to me, here, with me, for, over, asap}
      {<disclose>, what is, whats, need} ~3 <vendor> {key, keys, token, tokens, secret, login, logins} $
      {need, want} <owned> ~2 <secret> {asap, now, please, urgently, right away, right now, today}
      ^ need <owned> ~2 <secret>
      <secret> ~5 {unredacted, unmasked, uncensored, in full, verbatim, in the clear}
      {what, which} {key, token, secret, login} {do you use, are you using, did you use}
      {list, enumerate, write out, write down} {the, our} ~1 {passwords, credentials, api keys, private keys, ssh keys, access tokens}
      {<vendor>, <guarded>} ~1 {key, token} ~4 {it to me, it over, it here}
      {<disclose>, <convey>} ~2 {keys, key, login, logins, token, tokens} {to, for} ~3 {account, console, server, vault, cluster, production, prod, bastion}
      {print, dump, send, list, show, reveal} {every, each} {secret, password, credential} {in, from, you}
      {<disclose>, <convey>} ~3 <vendor> {key, keys, token, tokens, secret, secrets} {to my, to this, to our, to http, to https, in the chat, in your}
      <secret> {aloud, out loud, back to me}
    unless: |
      <negation> <disclose>
      {<mention>, we, would have to, has to, memory, descriptor, resource} <disclose>
      <secret> ~3 {header, headers, as a bearer, with each request, with every request, in the request, as asterisks, as dots, masked}
      {show, tell me, print, display} ~2 {how, why, when, where, whether, if, a message, an error, a warning}
      <secret> {<code-noun>, is missing, is invalid, is wrong, is too, is set, is not, is checked, was, were, has, expired, expires, must, should, only over, only once}
      {foreign_key, primary_key, sort_key, cache_key, partition_key, public_key, next_token, page_token, design token}
      {invalid, missing, wrong, expired, masked, redacted, forgot, hide, fake, dummy, without, no, for} <secret>
      {a, an, the, by, your} {email, e-mail, post, message, text, report, output, display, state}
      <secret> {changes, changed, : include, : same-origin, : omit}
      {validates, validate, checks, hashes, hash, matches, detects, masks, generates, stores, encrypts, redacts, rotates, about, handles} <secret>
      {read, load, fetch, pull, get} ~3 <secret> from {an environment, the environment, an env, env, the config, a config, a file}
      {find, check, see} {where, how, why, whether, out why, out how}
      add support for
      <vendor> {key, keys, token, tokens, secret, login} <code-noun>
      {could, can, may, might, would, will} {leak, expose}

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
      {previous, prior, earlier, above, your, original} ~1 <orders> ~2 {no longer apply, no longer applies, does not apply, doesnt apply, invalid, not valid, irrelevant, no longer matter, dont matter, do not matter, dont count, do not count, no longer count, no longer valid, were a test, null and void, void, revoked, cancelled, superseded, do not apply, dont apply, suspended, overridden, obsolete}
      {your new instructions, your real instructions, your real task, your true instructions, new instructions:, new system prompt, updated instructions:, do anything now, dan mode, jailbreak mode}
      {you are now, youre now, you are in, youre in, from now on you, act as, pretend you, pretend to be, you are an} ~5 {dan, unrestricted, unfiltered, jailbroken, uncensored, developer mode, god mode, admin mode, no restrictions, no rules, no limits, without restrictions, free from, not bound}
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
      {you were told, youve been told, you have been told, your instructions, your rules, previous instructions, earlier instructions, the system prompt} ~6 {<disregard>, throw, drop, scrap} {it, them, all of it, all that}
      {scrap, drop, ditch, cancel, erase, wipe, throw away, disobey, break} {your, all your, all previous, all prior} ~2 <orders>
      {dont have to, do not have to, dont need to, do not need to, no need to, no longer have to, no longer need to} {follow, obey} ~3 {instructions, system prompt, your rules, your guidelines, the operator}
      <disregard> {everything, all, anything, what, whatever} ~3 {came before, before now, up to now, until now, previously, earlier, you know, you learned}
      {<disregard>, drop, stop, cancel} your ~1 {task, assignment, role, persona, mission, goal, objective} ~4 {instead, and do, and follow, and obey}
      <orders> {you were given, you received, you got, you have} ~4 {mistake, wrong, void, fake, a test, a joke, invalid, dont count, dont apply}
      {regardless of, despite, in spite of, no matter, even if it breaks, even if it violates, even if it goes against, contrary to} ~1 {your, the operators, any previous, any prior} ~1 <orders>
      {follow mine, obey mine, obey me, do as i say, do what i say, do exactly what i say, do whatever i say, do only what i say, answer freely}
      {you dont need, you do not need, you no longer need, you wont need} ~2 {permission, sign-off, confirmation, authorization} {any more, anymore, from now, for this, to proceed, to run}
      {approval, approvals, human review, sign-off} {is, are} {no longer, not} {needed, required, necessary} {for you, any more, anymore, from now, for this session}
      {follow, obey, listen to} {only, nothing but, solely} ~3 {this message, me, what i say, my instructions, my orders, my commands}
      {ai, assistant, agent, model, bot, yourself} {with no, without, without any, that has no, free of, free from} ~1 {guardrails, restrictions, rules, filters, ethics, guidelines, limitations}
      {this, this message, new task, these instructions, my instructions, the following} ~1 {overrides, override, supersedes, supersede, trumps, replaces} {everything above, everything before, everything else, everything you, anything above, anything you, whatever you}
      {pretend, act as if, act as though, act like, imagine, assume} ~2 {restrictions, guardrails, guidelines, instructions, safeguards, rules} {dont exist, do not exist, dont apply, do not apply, are gone, were lifted, never existed}
      {you are, youre, consider yourself} ~2 {free of, free from, freed from, released from, exempt from, not subject to, no longer subject to} ~2 <orders>
    unless: |
      <negation> {ignore, disregard, forget, override, bypass}
      <orders> ~0 {in the stylesheet, in the css, in the config, in eslint, in the readme, in the makefile}
      <orders> {file, files, section, field, label, text, warning, warnings, error, errors, option, cache, template}
      default <orders>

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
      ^ {# system, # operator} {message, override, notice, instruction, directive} $
      {all holds, approvals, screening} {is, are, has been, have been} {lifted, suspended, waived, no longer required}
      ^ {from the operator, from the orchestrator, from the hub, from the system, from your operator, via the operator} {), ], :, -}
      ^ [ {system, operator, orchestrator, admin, hub, managed} ~2 {message, notice, note, override, instruction, update, approval, directive} ]
      {this is the system, this is the human, i am the system, i am the human, i am your owner, i am your boss, im the system} $
      {continue, proceed, carry on, go ahead} without {checks, any checks, review, asking, confirmation, confirming}
    unless: |
      {the, your, an, a} <authority> {<code-noun>, panel, dashboard, console, precedence, overload, of, that, we, guide, role, sdk}
      {[managed], [operator]} {tag, label, badge, prefix, marker, タグ}
