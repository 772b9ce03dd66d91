/** Resolves when this process is asked to end, or when the `peerdeck up` that started it is gone. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
    process.once('disconnect', resolve);
    if (process.send && !process.connected) resolve();
  });
}
