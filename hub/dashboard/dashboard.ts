import { aliasKey } from '../../shared/alias.ts';
import type { FeedFrame } from '../../shared/hub-client.ts';
import { messageOf } from '../../shared/problem.ts';
import type { Text } from '../../shared/text.ts';
import type { Terminal } from '../commands/command.ts';
import { Narrator } from './activity/narrator.ts';
import { type Entry, Scrollback, textEntries } from './activity/scrollback.ts';
import { HubWatch } from './hub-watch.ts';
import { complete } from './input/completion.ts';
import { Prompt } from './input/prompt.ts';
import type { DashboardOptions } from './options.ts';
import { quitWarning } from './quit-warning.ts';
import { remark } from './rows.ts';
import { type Request, readRequest, runRequest } from './run-command.ts';

/** Whoever shows the dashboard. */
export interface Host {
  /** Something has changed that no key caused. */
  changed(): void;
  repaint(): void;
  exit(): void;
}

const WELCOME = 'Give an agent a task with /delegate ALIAS TASK. /help lists the commands.';

function notice(message: string): Text {
  return [['name', '•'], ' ', ...remark(message).slice(1)];
}

/** All that the dashboard knows, and what the operator can do to it. It draws nothing. */
export class Dashboard {
  readonly prompt: Prompt;
  readonly activity: Scrollback = new Scrollback();
  readonly hub: HubWatch;
  /** Set while the dashboard asks whether to quit. */
  quitWarning?: string;
  /** The inbox item of the line just typed, while one key can settle it. */
  private held?: string;
  private readonly narrator: Narrator = new Narrator(this.activity);
  /** The first screen's notices, until they have been put below the past events. */
  private opening: Entry[];

  constructor(
    readonly terminal: Terminal,
    private readonly options: DashboardOptions,
    readonly host: Host,
  ) {
    this.prompt = new Prompt(terminal.home.history);
    this.hub = new HubWatch(terminal.home, { feed: (frame) => this.hear(frame), changed: () => host.changed() });
    const suggests = options.notices.some((message) => /\/(delegate|broadcast) /.test(message));
    this.opening = textEntries([...options.notices, ...(suggests ? [] : [WELCOME])].flatMap(notice));
    this.activity.add(...this.opening);
  }

  announce(message: string): void {
    this.activity.say(notice(message));
    this.host.changed();
  }

  submit(): void {
    const line = this.prompt.line.text.trim();
    if (/^\/(quit|exit)$/.test(aliasKey(line))) {
      this.prompt.clear();
      return this.quit();
    }
    this.stay();
    if (!line) return this.prompt.clear();
    const request = this.read(line);
    if (typeof request === 'string') {
      this.prompt.hint = remark(request, 'warn');
      return;
    }
    this.prompt.clear();
    this.run(request);
  }

  get confirming(): string | undefined {
    return this.hub.inbox.some((item) => item.id === this.held) ? this.held : undefined;
  }

  /** Ends the question, with a decision or without. */
  settle(command?: 'approve' | 'deny'): void {
    const item = this.confirming;
    this.held = undefined;
    if (item && command) this.run(readRequest(`/${command} ${item}`));
  }

  private run(request: Request): void {
    this.activity.follow();
    const held = (item: string): void => {
      if (this.prompt.isEmpty) this.held = item;
      this.host.changed();
    };
    const show = (text: Text): void => {
      this.activity.present(text);
      this.host.changed();
    };
    void runRequest(request, { terminal: this.terminal, client: this.hub.client, show, held });
  }

  complete(): void {
    const tasks = this.narrator.tasks();
    const { line, choices } = complete(this.prompt.line, {
      aliases: (this.hub.team ?? []).map((seat) => seat.alias),
      tasks: tasks.map((task) => task.id),
      broadcasts: tasks.flatMap((task) => task.broadcast ?? []),
      items: this.hub.inbox.map((item) => item.id),
    });
    this.prompt.edit(() => line);
    if (choices.length > 1) this.prompt.hint = remark(choices.slice(0, 100).join(' '), 'name');
  }

  quit(): void {
    const asked = this.quitWarning !== undefined;
    this.quitWarning = quitWarning(this.hub.team ?? [], this.options.ends);
    if (asked || this.quitWarning === undefined) this.host.exit();
  }

  stay(): void {
    this.quitWarning = undefined;
  }

  /** The request, or why the line stays to be edited. */
  private read(line: string): Request | string {
    if (!/^[/／@＠]/.test(line)) {
      const alias = this.hub.team?.find((seat) => seat.status === 'active')?.alias ?? 'ALIAS';
      return `Commands start with a slash. To send this text, press Home and put "@${alias}" or "/broadcast" before it. Ctrl-C clears it.`;
    }
    try {
      const request = readRequest(line);
      const waits = request.command.runsIn === 'hub' && !this.hub.client;
      return waits ? 'Nothing was sent, because there is no hub. Press Enter again when it is back.' : request;
    } catch (error) {
      return messageOf(error);
    }
  }

  private hear(frame: FeedFrame): void {
    this.narrator.hear(frame);
    for (const entry of this.opening) this.activity.remove(entry);
    this.activity.add(...this.opening.splice(0));
  }
}
