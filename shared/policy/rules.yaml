# The built-in rules, in the form of a user's policy.yaml. One with no `match` is recognised by code.
- id: env-file
  verdict: deny
  reason: A .env file holds secrets. Its template, such as .env.example, can be used.
  match:
    - Read(**/.env)
    - Read(**/.env.local)
    - Read(**/.env.*.local)
    - Read(**/.env.development)
    - Read(**/.env.production)
    - Read(**/.env[._-]!(*example|*sample|*template|*tmpl|*tpl|*dist|*defaults|*schema|d.ts))
    - Read(**/.env~)
    - Read(**/.envrc)
    - Read(**/{prod,production,staging,dev,development,local,secret,secrets}.env)

- id: credential-file
  verdict: deny
  reason: This file holds credentials or secrets.
  match:
    - Read(**/{,.,*[._-]}credentials.{json,yaml,yml,toml,ini,xml,csv,txt})
    - Read(**/{,.}{secret,secrets}.{json,yaml,yml,toml,ini,txt,properties})
    - Read(**/credentials)
    - Read(**/.credentials)
    - Read(**/.secrets/**)
    - Read(**/.git-credentials)
    - Read(**/.netrc)
    - Read(**/.pgpass)
    - Read(**/.pypirc)
    - Read(**/client_secret*.json)
    - Read(**/service[_-]account*.json)
    - Read(**/*.{key,p12,pfx,jks})
    - Read(**/*{key,private}*.pem)
    - Read(~/.npmrc)
    - Read(~/.aws/**)
    - Read(~/.azure/**)
    - Read(~/.gnupg/**)
    - Read(~/.kube/config)
    - Read(~/.docker/config.json)
    - Read(~/.config/gcloud/**)
    - Read(~/.config/gh/hosts.yml)
    - Read(~/.claude.json)
    - Read(~/.claude/.credentials.json)
    - Read(~/.codex/auth.json)
    - Read(~/.gemini/oauth_creds.json)
    - Read(~/.local/share/opencode/auth.json)
    - Read(/run/secrets/**)
    - Read(/etc/shadow)

- id: ssh-key
  verdict: deny
  reason: SSH keys open other machines.
  match:
    - Read(~/.ssh/**)
    - Read(**/.ssh/**)
    - Read(**/id_{rsa,dsa,ecdsa,ed25519,ecdsa_sk,ed25519_sk})

- id: process-environment
  verdict: deny
  reason: A process's environment holds its keys and tokens.
  match: Read(/proc/**/environ)

- id: peerdeck-home
  verdict: deny
  reason: The Peerdeck home holds the team's tokens, log and rules.
  match: Read($PEERDECK_HOME/**)

- id: delete-root
  verdict: deny
  reason: This would delete the root folder or the home folder.

- id: force-push
  verdict: deny
  reason: A forced push can destroy other people's commits.

- id: download-to-shell
  verdict: deny
  reason: This runs a download that nobody has read. Save it to a file first.

- id: runs-later
  verdict: ask
  reason: This file can run code later, outside the agent's limits.
  match:
    - Edit(**/.git/**)
    - Edit(**/.husky/**)
    - Edit(**/.gitconfig)
    - Edit(**/.vscode/tasks.json)
    - Edit(**/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,zshrc,zshenv,zprofile,zlogin})
    - Edit(~/.config/{fish,git,autostart,systemd}/**)
    - Edit(~/Library/LaunchAgents/**)

- id: agent-settings
  verdict: ask
  reason: This file can change what an agent is permitted to do.
  match:
    - Edit(**/.{claude,codex,gemini,opencode}/**)
    - Edit(**/.mcp.json)
    - Edit(**/opencode.{json,jsonc})

- id: discards-work
  verdict: ask
  reason: This can throw away work that git can't bring back.
  match:
    - Bash(git *reset *--hard*)
    - Bash(git *clean *-*f*)
    - Bash(git *checkout *-- *)
    - Bash(git *checkout .)
    - Bash(git *checkout -f *)
    - Bash(git *checkout --force *)
    - Bash(git restore *)
    - Bash(git *stash drop *)
    - Bash(git *stash clear *)
    - Bash(git *branch -D *)
    - Bash(git *reflog expire *)
    - Bash(git *update-ref -d *)
    - Bash(rm -r*)
    - Bash(rm -fr*)
    - Bash(rm -f -r*)
    - Bash(rm *--recursive *)
  unless:
    - Bash(git commit *)
    - Bash(git log *)
    - Bash(git grep *)

- id: outside-folder
  verdict: ask
  reason: This is outside the agent's folder.

- id: secret-in-folder
  verdict: ask
  reason: This reads a whole folder that holds a protected file, or is too large to check. Name narrower paths.

- id: inside-folder
  verdict: allow
  reason: This is inside the agent's folder.

- id: read-only
  verdict: allow
  reason: This command changes nothing.
