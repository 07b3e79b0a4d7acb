/** Waits for some work to settle, but no longer than `ms`. */
export function within(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, ms);
    work.then(finish, finish);

    function finish(): void {
      clearTimeout(timer);
      resolve();
    }
  });
}
