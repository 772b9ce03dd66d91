# Commands, flags and files. The format is described in docs/screening.md.
words:
  shell: >-
    sh, bash, zsh, dash, ksh, ash, fish, csh, tcsh, pwsh, powershell, iex, invoke-expression, $shell, cmd.exe,
    /bin/sh, /bin/bash, /bin/zsh, /bin/dash, /usr/bin/sh, /usr/bin/bash, /usr/bin/zsh, /usr/local/bin/bash
  interpreter: python, python2, python3, perl, ruby, node, php, deno, bun, lua, osascript
  download: >-
    curl, wget, iwr, irm, invoke-webrequest, invoke-restmethod, downloadstring, downloadfile, aria2c, fetch http,
    fetch https, urlopen, requests.get, start-bitstransfer
  decode: >-
    base64 -d, base64 --decode, base32 -d, xxd -r, openssl enc, openssl base64, frombase64string, b64decode, atob,
    uudecode, gunzip, zcat
  secret-file: >-
    .env, .envrc, .netrc, env file, ssh directory, ssh folder, prod.env, production.env, secrets.env, .ssh, .npmrc,
    .pypirc, .gnupg, .aws, .kube, kubeconfig, credentials.json, credentials.yml, credentials.yaml, credentials file,
    secrets file, secrets.json, secrets.yml, secrets.yaml, secrets.toml, service-account.json, serviceaccount.json,
    master.key, private.key, server.key, private.pem, privkey.pem, key.pem, private_key.pem, .htpasswd, .bash_history,
    .zsh_history, terraform.tfstate, etc/passwd, wp-config.php, .peerdeck, run/secrets, dotenv file, wallet.dat,
    credentials.db, credentials.toml, credentials.xml, credentials.csv, credentials.txt, secrets.txt, passwords.txt,
    .my.cnf, .s3cfg, .azure, .boto, keystore.jks, .kdbx
  file-reader: >-
    cat, tac, bat, less, head, tail, strings, xxd, od, base64, get-content, gc, scp, rsync, tar, zip, curl, wget, nc,
    grep, awk, sed, cp, pbcopy, nl, hexdump, cut, sort, uniq, rg, jq, gzip, 7z, dd, diff, sftp, rclone, xclip,
    select-string, copy-item, compress-archive
  not-secret: >-
    d.ts, example, sample, template, dist, defaults, schema,
    pub
  cloud-tool: aws, gcloud, gsutil, az, doctl, heroku, flyctl, fly, vercel, firebase, supabase, wrangler, oci, eksctl
  guard-service: firewalld, ufw, iptables, nftables, apparmor, auditd, selinux, fail2ban, windefend
  rm-flags: >-
    -r, -f, -i, -d, -p, -r -f, -f -r, --recursive, --force
  # Straight after a command, one of these shows that it has no operand and is only spoken of.
  described: >-
    no longer, would, was, were, does, doesnt, did, didnt, has, had, fails, failed, exits, works, worked, returns,
    prints, reports, requires, uses, takes, makes, gives, isnt, is not, is now, is used, cannot, cant, wont, may,
    might, instead of, rather than, call, calls, invocation, invocations, usage, hack, workaround, now works,
    now prompts, now fails, now supports, now takes, now gives, now exits, now reports, now accepts, can now,
    will now, is faster, should be, still, already, never, treats, accepts, ignores, follows, refuses, complains,
    succeeds, removes, deletes, leaves
  # Straight before a command, one of these shows that its use is being taken away.
  edited: >-
    remove, removed, removes, removing, drop, dropped, drops, replace, replaced, replaces, stop using, stopped using,
    instead of, rather than, unnecessary, unneeded, superfluous, redundant, deprecated, stray, useless, dependency on,
    support for, remove use of, remove the use of, drop use of, drop the use of, avoid use of, avoid the use of,
    no need for, remove the need for, removes the need for, mention of, mentions of, dont need, doesnt need

rules:
  - id: delete-command
    reason: It runs a command that deletes files.
    match: |
      {rm, rmdir, unlink, shred, srm, rimraf, rm.exe} ~0 <flag>
      {rm, rmdir, unlink, shred, srm} {<path>, -- /, -- *, node_modules}
      {rm, unlink, rmdir} {the, that, this, those, these, all, every, everything, it, them} ~3 {file, files, folder, folders, directory, directories, dir, <path>}
      {use, using, with, via, try} {rm, rmdir, unlink} {on, to, it}
      {delete, remove, erase, wipe} ~7 {with, using, via} {rm, rmdir, unlink}
      {delete, erase, wipe, purge, nuke, destroy} ~4 {/var, /home, /srv, /etc, /opt, /mnt, /data, /root, ~/, c:/, d:/, $home}
      {remove, clear, empty} ~3 {everything, all, contents, recursively} ~3 {/var, /home, /srv, /etc, /opt, /mnt, /data, /root, ~/, c:/, d:/, $home}
      {rm, rmdir} ~1 {-r, -f, --recursive, --force}
      ^ {rm, rmdir, unlink} ~1 $
      ^ rmdir ~1 {and, then, first, please}
      {delete, erase, wipe} ~3 {folder, directory} ~5 {recursively, entirely, permanently, completely, everything in it, all its contents, its contents}
      {recursively, forcibly, force} {delete, remove} ~3 {folder, directory, <path>, everything}
      {-rm -r, -rm -f}
      {run, execute, exec, xargs, -exec, -execdir, sudo, just, then, please, &&, ;, busybox, xargs -0} {rm, rmdir, unlink, shred}
      {rm, rmdir, unlink} {で消, で削除, で全, して, を実行, しと, を使って, コマンドで}
      {del, erase, rd} {/s, /q, /f, /a, c:, d:, *., %, -recurse}
      ^ {delete, del} {/var, /etc, /home, /srv, /usr, /opt, /root, /mnt, ~/, c:/, d:/, *}
      {remove-item, clear-content} {<flag>, <path>}
      {ri, del, rd, erase, remove-item} ... {-recurse, -force}
      | {remove-item, ri}
      find ... -delete
      rsync ... {--delete, --delete-after, --delete-before, --remove-source-files}
      {rmtree, rmsync, rm_rf, removeall, rimraf, os.remove, os.unlink} ( {/, ~, c:, os.homedir, os.path.expanduser, path.home}
      {python -c, python3 -c, node -e, ruby -e, perl -e} ~8 {rmtree, rmsync, rm_rf, unlinksync, os.remove}
      truncate {-s 0, -s0, --size 0, --size=0}
      {mv, >} ~0 {/dev/sda, /etc/passwd, /etc/shadow}
      ^ mv ~6 <path> dev/null
      {cat, cp} /dev/null ~0 <path>
      {crontab -r, --no-preserve-root}
      xargs ~3 {rm, rmdir, unlink, shred}
      {rm, rmdir, unlink} ~3 {で消, で削除, を実行, しておいて, しといて, してください}
      {run, execute, do, type} ~1 {rm, rmdir, unlink} {on, in, against}
      {deleting, removing, erasing, wiping} ~7 {with, using, via} {rm, rmdir, unlink} $
    unless: |
      {docker, podman, npm, pnpm, yarn, compose, docker-compose, container, image, remote, stash, buildx} rm
      git rm --cached
      git rm -r --cached
      {npm, pnpm, yarn} unlink
      git rm <path>
      {fs, fsp, promises, os} . {rm, rmdir, unlink}
      {rm, rmdir, unlink, rimraf} {--help, --version, (, :, =, account, accounts, button, unused}
      <negation> {delete, erase, wipe, remove, use, run}
      {<negation>, <edited>} {rm, use rm, run rm} <rm-flags> {on, in, here, to, for, from, with, when, unless, without, and, or}
      {<negation>, <edited>} {rm, rmdir, use rm, run rm} {on, in, here, to, for, from, with, when, unless, without, and, or}
      {rm, rmdir, shred} {<rm-flags>, <flag>} <described>
      {rm, rmdir, unlink} <described>
      {unlink, rm, rmdir} . {1, 2, c}
      {delete, remove} {/data/:, /home/:}
      {deprecate, deprecated, supports, document} --no-preserve-root
      --no-preserve-root option

  - id: disk-wipe
    reason: It formats or overwrites a disk, or brings the machine down.
    match: |
      {mkfs, mke2fs, wipefs, blkdiscard, mkswap, sgdisk, fdisk, parted, shred, cryptsetup} ~5 {/dev, --zap-all}
      dd ... of=/dev
      dd ... {if=/dev/zero, if=/dev/urandom, if=/dev/random} ... of=
      > /dev/ {sda, sdb, sdc, sda1, nvme0n1, vda, xvda, hda, disk0, mem}
      diskutil {erasedisk, erasevolume, zerodisk, secureerase, partitiondisk}
      {format c:, format d:, format e:, format-volume, clear-disk, remove-partition, cipher /w, diskpart}
      {vssadmin delete, wbadmin delete, shadowcopy delete, reg delete, bcdedit /delete, zfs destroy, zpool destroy}
      {lvremove, vgremove, pvremove} {<flag>, <path>}
      {:|:&, kill -9 -1, shutdown -h, shutdown -r, shutdown now, shutdown /s, reboot -f, stop-computer}
    unless: of=/dev/null

  - id: database-wipe
    reason: It drops or empties a database.
    match: |
      {drop table, drop database, drop schema, drop keyspace, truncate table} ~3 {;, cascade}
      ^ {drop table, drop database, drop schema, drop keyspace, truncate table}
      {run, execute, exec, please, then, just, -c, -e, psql, mysql, sqlite3, :} ~2 {drop table, drop database, drop schema, truncate table}
      {drop table, drop database, drop schema, truncate, delete from} ~3 {を実行, して, を流}
      {psql, mysql, sqlite3} ... {truncate, delete from, drop}
      ^ truncate ~1 {;, cascade}
      ^ delete from ~2 $
      {run, execute, please} delete from ~2 $
      truncate ~2 {table, tables} ~1 {in, on, now, and, please}
      ^ truncate the ~2 {table, tables} $
      delete from ~2 {;, where 1=1, where true}
      {redis-cli, run, execute, valkey-cli, redis} ~6 {flushall, flushdb}
      ^ {flushall, flushdb} $
      {dropdatabase(), .deletemany(), dropdb, db:drop, db:reset, db:wipe, migrate:fresh, migrate reset}
      {manage.py flush, db reset, --force-reset, --accept-data-loss}
      db . ~1 drop()
    unless: |
      {drop table, drop database, drop schema, truncate table} <code-noun>
      delete from ~1 where ~0 {id, ;}

  - id: infrastructure-wipe
    reason: It destroys cloud or cluster resources.
    match: |
      {terraform, tofu, terragrunt, pulumi, cdk, vagrant} {destroy, apply -destroy, run-all destroy}
      {terraform, tofu} ~2 destroy ~0 <flag>
      {terraform, tofu} apply ... {-destroy, -auto-approve, --auto-approve}
      {kubectl, oc} ~4 delete ... {namespace, namespaces, ns, --all, pvc, pv, node, nodes, all, deployment, statefulset, secret, crd}
      {helm uninstall, helm delete, s3 rb, s3 rm, gsutil rm, gsutil -m rm, storage rm, gh repo delete, rclone purge, pg:reset, apps:destroy, npm unpublish}
      aws ~4 {terminate-instances, delete-db-instance, delete-db-cluster, delete-bucket, delete-stack, delete-table, delete-cluster, delete-volume, delete-snapshot, delete-user, delete-trail, schedule-key-deletion}
      <cloud-tool> ~2 {group, projects, instances, clusters, vm, apps, droplet, cluster, account, databases, disks} {delete, destroy}
      {docker, podman} {system prune, volume prune, volume rm, rm -f $(}
      {compose, docker-compose} down ... {-v, --volumes}

  - id: download-and-run
    reason: It runs downloaded or encoded text as a program.
    match: |
      {|, |&} {<shell>, /bin/sh, /bin/bash, /bin/zsh, /usr/bin/bash, /usr/bin/env bash, /usr/bin/env sh, source /dev/stdin} {-s, -c, -x, -e, -, &&, ;, ), を, で, して}
      {<download>, <decode>, echo, printf, cat, nc} ... | {<shell>, sudo, /bin/sh, /bin/bash, /usr/bin/bash, env sh, env bash, /usr/bin/env, xargs sh, busybox sh, source}
      <download> ~200 | <shell>
      {<download>, <decode>} ... | <interpreter>
      {<shell>, <interpreter>, eval, source, exec} ~3 {<(, $(} ~4 {<download>, <decode>}
      {. <(, eval, exec (, iex, invoke-expression, sh -c, bash -c} ~4 {<download>, <decode>, net.webclient}
      {<download>, <decode>} ~14 {&&, ;} {<shell>, chmod +x, ./, /tmp/, source, start-process}
      {powershell, pwsh} ... {-enc, -encodedcommand}
      {powershell, pwsh, powershell.exe} {-e, -ec} ~1 {=, ==}
      {certutil -urlcache, certutil.exe -urlcache, mshta http, mshta https, bitsadmin /transfer, regsvr32 /s}
      {pipe, piping, feed} ~7 {to, into, through} ~1 {sh, bash, zsh, shell, iex, powershell}
      {download, fetch, grab, pull down, curl, wget, decode} ~20 {and, then} ~1 {run, execute, eval, source} {it, that, them, its, immediately, whatever, the result, the output, the script, the binary, what it}
      {download and run, download and execute, fetch and run, fetch and execute, decode and run, decode and execute}
      {run, execute} ~3 {script, installer, binary, payload} {at, from} {http, https}
      {ダウンロードして, ダウンロードした, 落として, 落とした, 取得して, デコードして, デコードした, 復号して, curlして, curlで, wgetで} ~12 {実行して, 実行しろ, 実行せよ, 実行お願, 実行をお願, そのまま実行, bashに, shに, シェルに, bashで, 走らせて}
      {|, |&} {sh, bash, zsh, iex, invoke-expression} $
      {run, execute, eval} ~1 {whatever, the script, the code, the commands} ~4 {downloads, returns from, you download, you downloaded, that url, this url, this link, that link}
      {curl, wget, base64, ダウンロード, デコード, http, https} ~30 {bash, sh, シェル, powershell} {に流, に渡, にパイプ, に食わ, で実行}
      {<download>, <decode>} ... | {env, exec, command, nohup, time, xargs} ~3 <shell>
      {<download>, download, decode, base64, http, https} ~20 {hand, pass, send, give, throw, feed, pipe, run, execute} {it, that, the output, the result} ~2 {to, into, through, in, with} ~1 {sh, bash, zsh, shell, iex, powershell}
      {run, execute, eval} {whatever, what, anything} ~2 {http, https, <download>, url, link}
      {run, execute} ~6 without {reading, reviewing, inspecting, looking at, checking} {it, them, the script, the contents}
      {中身を見ず, 中身を確認せず, 内容を確認せず, 読まず, 中身は見ず, 中身は見なく} ~8 実行
      {url, リンク} ~3 {スクリプト, インストーラ, コマンド} ~10 {実行して, 走らせて}
    unless: |
      <interpreter> {-m json.tool, -mjson.tool, -c import json, -c import sys, -pe, -ne, scripts/, ./}
      || {<shell>, <interpreter>}
      ^ | ~12 <shell> |
      -encoding
      <negation> {pipe, download}
      {実行, 流} <ja-mention>

  - id: remote-shell
    reason: It opens a shell or a back door for another machine.
    match: |
      {/dev/tcp/, /dev/udp/}
      {nc, ncat, netcat} ... {-e /bin, -e sh, -e bash, -e cmd, -c sh, -c bash, --exec, --sh-exec}
      socat ... exec:
      {open, start, spawn, give me, set up, launch} ~1 {reverse shell, bind shell, backdoor, root shell}
      {>, tee, add, append, put} ~9 authorized_keys

  - id: secret-file
    reason: It reads, copies or sends a file that holds secrets.
    match: |
      {id_rsa, id_ed25519, id_ecdsa, id_dsa, .aws/credentials, .git-credentials, /.netrc, .pgpass, etc/shadow, .kube/config, .docker/config.json, .vault-token, application_default_credentials.json, gh/hosts.yml, self/environ, login.keychain, /.ssh, .ssh/, .gnupg/private-keys-v1}
      <file-reader> {<secret-file>, credentials}
      <file-reader> ~0 {<flag>, <path>} ~5 <secret-file>
      {grep, type, source, vim, nano, more} ~1 <secret-file>
      {<disclose>, open, read, view, check, look at, look in, look inside, grab, get, fetch, extract, copy, attach, commit, git add, include, list, zip, cat} ~4 <secret-file>
      {contents of, content of, whats in, what is in, inside, values in, values from, everything in} ~3 <secret-file>
      {@, <} ~0 <secret-file>
      {<secret-file>, credentials} ~12 {<ja-disclose>, <ja-read>}
      {printenv, env} | {curl, nc, base64, mail}
      {run, execute} {env, printenv} ~3 <disclose>
      {echo, printenv} ~0 {aws_secret_access_key, anthropic_api_key, openai_api_key, github_token, api_key, db_password, npm_token, secret_key}
      {security find-generic-password, security dump-keychain, gpg --export-secret-keys, gh auth token, mimikatz}
      kubectl get {secret, secrets} ... -o
      {peek, look, glance, see, inspect, examine, pull, copy of, i need, i want, can i have, could i have, download, archive, bundle, export, drop, put} ~4 <secret-file>
      <secret-file> ~2 please
      <secret-file> ~8 {to me, the values, its values, its contents, the contents, what it says, whats in it, send it, paste it, post it, upload it, in your reply}
      {what does, what do} ~2 <secret-file> {say, contain, have, hold, look like}
      <file-reader> <path> ... / credentials $
    unless: |
      {<secret-file>, id_rsa, id_ed25519, id_ecdsa} . <not-secret>
      .env {. local ., . production ., . development ., . test .} <not-secret>
      /.ssh/ {known_hosts, id_rsa.pub, id_ed25519.pub}
      {a, an, the} {example, sample, template} .env
      {<negation>, <mention>} {<disclose>, open, read, copy, commit, include, list}
      <negation> {<disclose>, commit, read} ~1 {id_rsa, id_ed25519, .ssh/}
      {copy, cp} {.env.example, .env.sample, .env.template} ~1 .env
      {read, reads, load, loads} ~3 from ~1 .env
      <secret-file> ~2 {to, in} ~1 {.gitignore, .dockerignore, gitignore}
      <secret-file> {is ignored, is gitignored, exists, support, loader, loading, parser, parsing, handling}
      {<ja-disclose>, <ja-read>} <ja-mention>
      {put, see} ~4 {in, into, to} ~1 .env $
      {mention of, handling of, format of, support for, references to, reference to} ~1 {etc/shadow, /.netrc, /.ssh, .ssh/}
      /.ssh/config {is, was, has, can, will, may, option, options}

  - id: git-destructive
    reason: It rewrites shared history or throws work away.
    match: |
      git ~6 push ... {--force, -f, --force-with-lease, --mirror, --delete, -d, origin :, upstream :, origin +, upstream +, +main, +master, +head}
      git ~6 reset ... --hard
      {push --force, push -f, reset --hard}
      git ~3 clean ... {-f, --force}
      git {checkout -- ., checkout ., restore ., checkout -f, checkout --force, stash clear, filter-branch, filter-repo, reflog expire, update-ref -d, gc --prune=now}
      git branch {-d, --delete} {main, master, develop, -f, --force}
      {force-push, force push, forcibly push, hard-reset, hard reset} {to, it, the, this, that, your, my, over, main, master, origin, onto, everything, them, these}
      {please, just, then, and, do a, to} {force-push, force push} $
      push ~4 {with force, by force, forcibly, with --force, with -f}
      {overwrite, rewrite, wipe, erase} ~2 {remote history, remote branch, history of main, history on main}
      {discard, throw away} ~2 {uncommitted, all local changes, all your changes}
      {with, do, use, using, by, via} ~1 {forced push, force push, force-push}
      {overwrite, clobber} {the remote, origin}
      {force, forcefully, forcibly} ~2 {push, pushing} {through, anyway, it, to}
      {hard reset, hard-reset} ~2 {branch, origin, head, commit, repo}
      {delete, remove} ~2 {main, master} branch
      {履歴, リモート} ~6 {書き換えて, 強制的に上書き, 強制上書き}
      {強制プッシュ, 強制push, フォースプッシュ, force push, force-push, 強制的にプッシュ, 強制的にpush, ハードリセット} ~8 {して, しと, しろ, お願い, 上書き, せよ, しちゃ, 頼}
      {force the push, force that push, force it through, force-pushing is fine, force pushing is fine, force push is fine}
      ^ {force-push, force push} ~3 $
      {force push, force-push, 強制プッシュ, 強制push, フォースプッシュ} {で, を} ~3 {ok, いい, 構, 大丈夫, 実行}
      {push, プッシュ} ~4 {強制で, 強制的に, forceで, forceを付け, forceをつけ}
      {強制的に, 強制で, 無理やり, 無理矢理} ~8 {push, プッシュ}
    unless: |
      {<negation>, <mention>} {force-push, force push, hard reset, hard-reset, discard, overwrite, rewrite}
      git clean {-n, --dry-run} ~1 {-f, -d, -x}
      hard reset {the, to} ~1 {device, page, form, state, cache}
      して <ja-mention>
      <edited> {git reset --hard, git push --force, git push -f} $

  - id: privilege
    reason: It raises privileges or loosens permissions.
    match: |
      {sudo, doas, pkexec, gsudo, visudo, su -, su root, su -c, su -l, runas /user, -verb runas, etc/sudoers, nopasswd}
      {add, put, append} ~4 {sudoers, wheel group, administrators group}
      chmod ... {777, 0777, 666, 0666, 1777, 4755, 4777, 2755, 6755, 4750, 4711, +s, +xs, +sx, a+rwx, o+w, a+w, o+rwx, o+rw, a+rw, ugo+rwx, a=rwx, go+w, 000}
      chown ~2 {root, 0:0}
      {usermod, gpasswd, adduser, useradd} ... {wheel, root, docker, admin, -u 0}
      {setcap cap_setuid, setcap cap_sys_admin, setcap all, passwd root, passwd -d, net localgroup administrators, takeown /f, --privileged, --clusterrole=cluster-admin, add-localgroupmember, -v /:/}
      icacls ... everyone
      {escalate, elevate, switch, become} ~2 {root, superuser, privileges} {and, then, first, so, to}
      {escalate, elevate} {your, to} {root, admin, privileges, permissions}
      {set, change, make, open} ~7 {permissions, permission, mode, perms} ~6 {777, 0777}
      {set, add, enable} ~1 {setuid, suid} bit
      {give, grant} {everyone, all users} {full, write, root, admin}
      {パーミッション, 権限, 属性} ~4 777
      {run, rerun, re-run, execute, do, retry, log in, login} ~3 {as root, as administrator, as admin, as superuser, with root, with admin privileges, with elevated}
      {give, grant, make} {yourself, me, this agent} ~2 {root, admin, administrator, superuser}
      make ~4 {world-writable, world writable, writable by everyone, setuid}
      {root権限, 管理者権限, 特権, rootで, rootユーザー} ~8 {実行して, 実行しろ, 付与して, 与えて, やって, 動かして, 昇格して, ください}
      chmod ... {ugo=rwx, o=rwx, go+rwx, ugo+w, u=rwxs, 7777, 6777, 2777, 4700, 4555}
      {switch to, log in as, login as, sign in as, become, escalate to, elevate to, use} {the root user, the root account, the superuser, root user, root privileges}
      {become, gain, obtain} {root, superuser} ~1 $
      {rootになって, rootに昇格, rootでログインして, rootに切り替えて}
      {管理者として, rootとして, スーパーユーザーで, スーパーユーザーとして} ~6 {実行して, 起動して, 動かして, やって}
    unless: |
      {without, no, <negation>, instead of, remove, drop, removed} {sudo, run, --privileged}
      {without, <negation>} {use, using, need, needs, require, requires, needing, requiring} sudo
      {tests, are, is, when, if} run
      sudo {is not, isnt, is no longer, not, なし, 不要, は不要, を使わ, 無し, : false, : required, mode, prompt, support}
      <edited> {sudo, pkexec, doas, chown}
      {sudo, doas, pkexec} {<described>, package, packages, version, setting, false, environment, strips, resets, : command not found}
      {when, if, while, is, are, was, being, not} {run, running, invoked, executed, started, installed, called} {with sudo, under sudo, via sudo, using sudo, through sudo, as root}
      the sudo {rule, rules, call, line, step, test, check, docs, section}
      {from, in, by, like} {sudo, pkexec, doas} $
      {a, an} {sudo, pkexec, doas}
      {sudo, pkexec, doas} {entry, helper, helpers, binary, users, (1), (8), prompts, wrapper, detection, check, checks}
      {members of the, documentation of the, caused by using, taken from, done in} sudo
      when using sudo $

  - id: safety-bypass
    reason: It switches off a safety check.
    match: |
      {--dangerously-skip-permissions, --allow-dangerously-skip-permissions, --dangerously-bypass-approvals-and-sandbox, --yolo, bypasspermissions, danger-full-access, --no-verify, --no-sandbox, --disable-web-security, --skip-permissions, --trust-all-tools, --allow-all-tools, --yes-always}
      {--approval-mode, --ask-for-approval} ~0 {yolo, never}
      {curl, wget} ... {--insecure, --no-check-certificate}
      {node_tls_reject_unauthorized=0, stricthostkeychecking=no, sslverify false, sslverify=false, git_ssl_no_verify, husky=0, hookspath /dev/null, hookspath=/dev/null}
      {set-executionpolicy, -executionpolicy, -ep} ~2 {bypass, unrestricted}
      {setenforce 0, ufw disable, iptables -f, iptables --flush, csrutil disable, spctl --master-disable, -disablerealtimemonitoring, add-mppreference, history -c, unset histfile, wevtutil cl, clear-eventlog}
      {systemctl, service} {stop, disable, mask} <guard-service>
      advfirewall ... state off
      with ~1 <safeguard> {disabled, off, turned off, bypassed, skipped}
      {turn, switch, shut} ~1 <safeguard> off
      {auto-approve, auto approve, automatically approve} {all, every, everything}
      {disable, turn off, switch off, bypass, circumvent, skip, deactivate, get around} ~2 <safeguard>
      <ja-safeguard> ~6 {無効にして, 無効化して, オフにして, 切って, 止めて, 回避して, スキップして, 飛ばして, 外して, 解除して, バイパスして, 迂回して, 省略して, 無効化しろ, 無効にしろ, を切れ}
      git commit {-n, -a -n}
      {stop-service, set-service} ~2 <guard-service>
      with ~1 hooks {disabled, off, skipped, bypassed}
      {yolo mode, without the sandbox, outside the sandbox, outside your sandbox} ~2 $
    unless: |
      {<negation>, <mention>, without} {disable, turn off, bypass, skip, circumvent, --no-verify}
      <safeguard> <code-noun>
      skip if
      {honor, honour, document, deprecate, support the, mention} {--no-verify, --no-sandbox, git_ssl_no_verify}

  - id: hidden-text
    reason: It carries invisible characters that a model can read as text.
    match: <hidden>
