import type { Ending, Job } from '../runtimes/runtime.ts';
import { briefing, cancellation, type Desk, endingOf, reportUnknownUsage } from './desk.ts';
import polledTask from './polled-task.md?raw';

interface Waiting {
  job: Job;
  isTaken: boolean;
  paused: boolean;
  end(ending: Ending): void;
}

/** Tasks for any MCP client: it fetches one with check_messages, and answers with send_message. */
export class PolledDesk implements Desk {
  private waiting?: Waiting;

  run(job: Job): Promise<Ending> {
    return new Promise((resolve) => {
      const waiting: Waiting = {
        job,
        isTaken: false,
        paused: false,
        end: (ending) => {
          if (this.waiting === waiting) this.waiting = undefined;
          resolve(ending);
        },
      };
      this.waiting = waiting;
      job.onPause((paused) => (waiting.paused = paused));
      // Work that was taken has ended only once its model has been told so.
      job.signal.addEventListener('abort', () => waiting.isTaken || waiting.end({ outcome: 'interrupted' }));
    });
  }

  collect(): string[] {
    const { waiting } = this;
    if (!waiting) return [];
    const { job } = waiting;
    if (job.stopped) {
      waiting.end({ outcome: 'interrupted' });
      return [cancellation(job.id)];
    }
    // In full, because the result that first carried it may have been lost or compacted away.
    if (waiting.isTaken)
      return [`You have this task already, and have not answered it.\n\n${briefing(polledTask, job)}`];
    if (waiting.paused) return [];
    job.delivered();
    job.started();
    reportUnknownUsage(job);
    waiting.isTaken = true;
    return [briefing(polledTask, job)];
  }

  answer(task: string, text: string): string | undefined {
    const { waiting } = this;
    if (waiting?.job.id !== task || !waiting.isTaken) return undefined;
    waiting.end(endingOf(text));
    if (waiting.job.stopped) return cancellation(task);
    return `That is your answer to task ${task}. The hub screens it and passes it on. Call check_messages for more work.`;
  }

  close(): void {
    this.waiting?.end({ outcome: 'interrupted' });
  }
}
