const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Whether a parsed URL names this machine in so many words. No name is looked up. */
export function isLoopback({ hostname }: { hostname: string }): boolean {
  return LOOPBACK.test(hostname);
}
