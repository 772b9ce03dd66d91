import { servePeer } from '../../../peer/peer.ts';
import { Home } from '../../../shared/home.ts';
import { stopRequested } from '../../../shared/stop-signal.ts';

await servePeer({
  home: new Home(),
  alias: process.argv[2],
  stop: stopRequested(),
  async runtime(job) {
    job.started();
    return { outcome: 'done', result: job.text };
  },
  log: new Proxy({}, { get: (_, event) => () => event === 'welcomed' && console.log('ready') }),
});
process.exit();
