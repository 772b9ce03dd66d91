import type { FeedFrame } from '../../shared/hub-client.ts';
import { messageOf } from '../../shared/problem.ts';
import type { Style, Text } from '../../shared/text.ts';
import type { Terminal } from '../commands/command.ts';
import { Narrator } from './activity/narrator.ts';
import { type Entry, Scrollback, textEntries } from './activity/scrollback.ts';
import { HubWatch } from './hub-watch.ts';
import { complete } from './input/completion.ts';
import { Keyboard } from './input/keyboard.ts';
import { lineOf } from './input/line.ts';
import { Prompt } from './input/prompt.ts';
import type { DashboardOptions } from './options.ts';
import { runOwn } from './own-commands.ts';
import { pageFor, textPage } from './pager/pages.ts';
import { quitWarning } from './quit-warning.ts';
import { plain, remark } from './rows.ts';
import { type Request, readRequest, runRequest } from './run-command.ts';
import { Views } from './views/views.ts';

/** Whoever shows the dashboard. */
export interface Host {
  /** Something has changed that no key caused. */
  changed(): void;
  repaint(): void;
  copy(text: string): void;
  exit(): void;
}

const WELCOME = 'Give an agent a task with /delegate ALIAS TASK. /help lists the commands.';

/** Output of more lines opens in the pager. Outside Activity, there is only the room of a hint. */
const INLINE_LINES = { activity: 12, elsewhere: 4 };

function notice(message: string): Text {
  return [['name', '•'], ' ', ...remark(message).slice(1)];
}

/** All that the dashboard knows, and what the operator can do to it. It draws nothing. */
export class Dashboard {
  readonly prompt: Prompt;
  readonly activity: Scrollback = new Scrollback();
  readonly hub: HubWatch;
  readonly views: Views;
  readonly keyboard: Keyboard = new Keyboard(this);
  /** Goes up with each batch of events, so that a view can tell that what it fetched is old. */
  revision = 0;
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
    this.views = new Views(this);
    this.hub.onTeam.add((team) => this.narrator.learn(team));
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
    if (runOwn(this, line)) return;
    this.stay();
    if (!line) return this.prompt.clear();
    const request = this.read(line);
    if (typeof request === 'string') {
      this.prompt.hint = remark(request, 'warn');
      return;
    }
    this.prompt.clear();
    this.run(request, () => this.offer(line));
  }

  get confirming(): string | undefined {
    return this.hub.inbox.some((item) => item.id === this.held) ? this.held : undefined;
  }

  /** Ends the question, with a decision or without. */
  settle(command?: 'approve' | 'deny'): void {
    const item = this.confirming;
    this.held = undefined;
    if (item && command) this.command(`/${command} ${item}`);
  }

  /** Runs a command line for a key. */
  command(line: string): void {
    this.run(readRequest(line), () => {});
  }

  /** Puts a line in the editor for the operator to finish, unless something is being typed. */
  offer(line: string, hint?: string): void {
    if (!this.prompt.isEmpty) return;
    this.prompt.edit(() => lineOf(line));
    if (hint) this.tell(hint);
  }

  /** Says something above the command line, until the next key. */
  tell(message: string, style?: Style): void {
    this.prompt.hint = remark(message, style);
    this.host.changed();
  }

  private run(request: Request, refused: () => void): void {
    const page = pageFor(this, request);
    if (page) return this.views.open(page, refused);
    if (this.views.pager) this.views.back();
    this.activity.follow();
    const held = (item: string): void => {
      if (this.prompt.isEmpty) this.held = item;
      this.host.changed();
    };
    const show = (text: Text): void => this.present(request, text);
    void runRequest(request, { terminal: this.terminal, client: this.hub.client, show, held, refused });
  }

  private present({ line, command }: Request, text: Text): void {
    const inActivity = this.views.shown.takesTyping;
    const isLong = plain(text).trimEnd().split('\n').length > INLINE_LINES[inActivity ? 'activity' : 'elsewhere'];
    // A command that waits on peers answers at any time, and so must not take the screen.
    const isPrompt = command.runsIn === 'front-end' || (command.readOnly && !('timeout' in command.input.shape));
    if (isLong && isPrompt) return this.views.open(textPage(line, text.slice(1)));
    this.activity.present(text);
    if (!inActivity) this.prompt.hint = text.slice(1);
    this.host.changed();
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
    if (frame.type === 'events') this.revision++;
    this.narrator.hear(frame);
    for (const entry of this.opening) this.activity.remove(entry);
    this.activity.add(...this.opening.splice(0));
  }
}
