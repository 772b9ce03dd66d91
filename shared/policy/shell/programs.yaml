# What the policy knows about programs. Lists are separated by spaces.
downloaders: curl wget fetch http https xh aria2c
shells: sh bash zsh dash ksh ash fish
interpreters: python node nodejs deno bun ruby perl php lua pwsh osascript source .

# May be remembered with any arguments. A trailing _ stands for one more word, such as a script's name.
general: >-
  npm:test npm:run:_ npm:ci npm:ls npm:outdated pnpm:test pnpm:run:_ yarn:test yarn:run:_ bun:test
  cargo:test cargo:build cargo:check cargo:clippy cargo:fmt go:test go:build go:vet make:_ pytest tsc vitest jest eslint
  mypy ruff git:add git:commit git:fetch git:merge mkdir touch
# Options that make one of those run or change something else. A prefix counts, as many programs accept one.
escapes: >-
  --exec -exec -toolexec -vettool -ldflags --script-shell --node-options --upload-pack --config --userconfig --eval
  --prefix --basetemp --strategy --file --makefile --require --import

# Programs that run another. values: options with a value. skip: operands before the command.
# plain: adds no power of its own when given no options.
wrappers:
  sudo: { values: -u -g -h -p -C -D -R -T -U --user --group --chdir }
  doas: { values: -u -C }
  env: { values: -u -C --unset --chdir }
  xargs: { values: -I -n -P -L -s -d -E -a }
  command: { plain: true }
  builtin: { plain: true }
  time: { plain: true, values: -o -f }
  timeout: { plain: true, skip: 1, values: -s -k --signal --kill-after }
  nice: { plain: true, values: -n }
  exec: { values: -a }
  nohup: {}
  setsid: {}
  busybox: {}
  stdbuf: { values: -i -o -e }
  ionice: { values: -c -n }
  watch: { values: -n }

# operands: text, list (names only), read, edit, or copy (read, but the last is edited). Unlisted: they may be files.
# safe: marks a read-only program, and lists its harmless options. text, reads, writes: options with such a value.
# mixed: options whose value may hold a file, as in @file.
# script: the first operand is a pattern, unless one of these options gives it. most: more operands are not safe.
# deep: options that make it read whole folders, or `always`. undotted: that skips hidden files.
programs:
  echo true false pwd whoami uname basename dirname which sleep seq tr: { operands: text, safe: any }
  printf: { operands: text, safe: "" }
  export unset alias declare local readonly: { operands: text }
  cd: { operands: list, safe: "", most: 1 }
  "test [": { operands: list, safe: -e -f -d -s -r -w -x -L -n -z -eq -ne -lt -gt }
  ls: { operands: list, safe: -l -a -A -h -t -r -S -1 -d -F -R -i -p -s --all --color }
  stat: { operands: list, safe: "", text: -c --format }
  realpath readlink: { operands: list, safe: -f }
  du: { operands: list, safe: -s -h -a -k -c, text: -d }
  cat: { operands: read, safe: -n -b -s -A -v -e -t -E -T }
  head tail: { operands: read, safe: -q -v -NUMBER, text: -n -c --lines --bytes }
  wc: { operands: read, safe: -l -w -c -m -L }
  cut: { operands: read, safe: -s, text: -d -f -c -b }
  sort: { operands: read, safe: -n -r -u -f -h -V -s -b, text: -k -t, writes: -o --output }
  uniq: { operands: read, safe: -c -d -u -i, most: 1 }
  nl tac cmp sha256sum md5sum: { operands: read, safe: "" }
  diff: { operands: read, safe: -u -q -w -b -B -i -N -r, text: -U, deep: always }
  grep egrep fgrep:
    operands: read
    safe: -i -n -v -c -l -L -w -x -o -q -s -h -H -E -F -P -I -a -r -NUMBER --color --recursive --line-number --ignore-case
    text: -e -A -B -C -m --regexp --include --exclude --exclude-dir
    reads: -f --file
    script: -e -f --regexp --file
    deep: -r -R -d --recursive --dereference-recursive --directories
  rg:
    operands: read
    safe: -i -n -N -v -c -l -w -x -o -q -s -S -F -P -U -H --files --json --no-heading --line-number --ignore-case --count --hidden
    text: -e -A -B -C -m -t -T -g --regexp --type --glob --color
    reads: -f --file
    script: -e -f --regexp --file --files
    deep: always
    undotted: true
  find:
    operands: list
    safe: -print -print0 -empty -not -o -a -or -and -prune -depth -ls
    text: -name -iname -path -ipath -regex -type -maxdepth -mindepth -size -mtime -mmin -newer -perm -printf
  sed: { operands: read, text: -e --expression, reads: -f --file, script: -e -f --expression --file }
  awk gawk jq yq: { text: -F -v --arg, reads: -f, script: -f }
  rm rmdir unlink shred mv tee touch truncate chmod chown ln: { operands: edit }
  mkdir: { operands: list }
  cp install: { operands: copy, writes: -t --target-directory, deep: -r -R -a --recursive --archive }
  tar zip rsync scp: { text: --exclude -x, deep: always }
  less more base64 xxd od strings source .: { operands: read }
  curl: { writes: -o --output, reads: -T -K --upload-file --config, mixed: -d -F -H -b }
  wget: { writes: -O --output-document }
  git:status: { operands: list, safe: -s -b -u -a -l -n -o --short --branch --porcelain --ignored --untracked-files }
  git:log git:show git:diff:
    safe: >-
      -p -w -NUMBER --oneline --stat --shortstat --numstat --name-only --name-status --graph --decorate --all --cached
      --staged --no-color --color --reverse --no-merges --follow --check --quiet --pretty --format --no-ext-diff
    text: -n -S -G --max-count --since --until --author --grep --date
    writes: --output
  git:blame: { safe: -w -s, text: -L }
  git:branch: { operands: text, safe: -a -r -v --all --list --show-current, most: 0 }
  git:rev-parse: { operands: text, safe: --abbrev-ref --short --show-toplevel --verify --git-dir }
  git:ls-files git:check-ignore: { operands: list, safe: -v -o -m --others --cached --modified --exclude-standard }
  git:rm: { operands: list }
  git:grep: { text: -e, reads: -f, script: -e -f }
  git:commit git:tag git:stash git:merge: { text: -m --message, reads: -F --file }
  gh: { text: -t -b --title --body --search }
