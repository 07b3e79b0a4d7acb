// Everything in bin/ runs on Node 20 with no dependency, and leaves standard output alone:
// a host speaks MCP over it.
import { exitLike, runChild } from './child.js';
import { cachedNode, isSupported } from './node.js';

const RELAUNCHED = 'BRAINCAT_RELAUNCHED';
const STOP_GRACE_MS = 5000;

/**
 * Calls `main` in this process if its Node is new enough. Otherwise runs this same script again on
 * a newer Node, and ends as that does.
 *
 * @param {() => Promise<void>} main
 * @returns {Promise<void>}
 */
export async function runOnSupportedNode(main) {
  if (process.env[RELAUNCHED]) {
    delete process.env[RELAUNCHED];
    stopWithLauncher();
    return main();
  }
  if (isSupported(process.versions.node)) return main();

  const node = await cachedNode();
  if (!node) {
    console.error(
      `Brain Catalogue cannot run on Node ${process.versions.node}: install Node 24 from https://nodejs.org and try again.`,
    );
    process.exit(1);
  }
  exitLike(
    await runChild(node, process.argv.slice(1), {
      stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
      env: { ...process.env, [RELAUNCHED]: '1' },
    }),
  );
}

/**
 * SIGKILL cannot be forwarded, but the system closes the launcher's channel however it ends.
 *
 * @returns {void}
 */
function stopWithLauncher() {
  /** @returns {void} */
  function stop() {
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), STOP_GRACE_MS).unref();
    process.kill(process.pid, 'SIGTERM');
  }
  if (!process.connected) stop();
  process.once('disconnect', stop);
  process.channel?.unref();
}
