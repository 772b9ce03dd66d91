import { servePeer } from '../../../peer/peer.ts';
import { Home } from '../../../shared/home.ts';
import { stopRequested } from '../../../shared/stop-signal.ts';

const shared = {
  home: new Home(),
  stop: stopRequested(),
  async runtime(job) {
    job.started();
    return { outcome: 'done', result: job.text };
  },
  log: new Proxy({}, { get: (_, event) => () => event === 'welcomed' && console.log('ready') }),
};
await Promise.all(process.argv.slice(2).map((alias) => servePeer({ ...shared, alias })));
process.exit();
