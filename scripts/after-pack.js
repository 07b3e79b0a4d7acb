// electron-builder calls this once the app is laid out, before it is signed and packaged.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Arch } from 'electron-builder';

/** @typedef {import('electron-builder').AfterPackContext} Context */
/** @typedef {Parameters<Context['packager']['addElectronFuses']>[1]} Fuses */

const GRANT_FILE_PROTOCOL_EXTRA_PRIVILEGES = 7;

/**
 * @param {Context} context
 * @returns {Promise<void>}
 */
export async function afterPack(context) {
  requireNativeModules(context);
  await denyFilePrivileges(context);
}

/**
 * @param {Context} context
 * @returns {void}
 */
function requireNativeModules({ packager, appOutDir, electronPlatformName, arch }) {
  const target = `${electronPlatformName}-${Arch[arch]}`;
  const resources = packager.getResourcesDir(appOutDir);
  const files = readdirSync(resources, { recursive: true, encoding: 'utf8' });
  for (const binary of [`${target}.node`, join(target, 'keytar.node')]) {
    if (files.some((file) => file.endsWith(binary))) continue;
    throw new Error(`The package lacks ${binary}. Build it on the system that it is for.`);
  }
}

/**
 * Among `electronFuses`, this one would fail every build on an `electronDist` that predates it.
 *
 * @param {Context} context
 * @returns {Promise<void>}
 */
async function denyFilePrivileges(context) {
  const fuses = { version: '1', [GRANT_FILE_PROTOCOL_EXTRA_PRIVILEGES]: false };
  try {
    await context.packager.addElectronFuses(context, /** @type {Fuses} */ (fuses));
  } catch (error) {
    if (!context.packager.config.electronDist) throw error;
    console.warn(`A fuse was left as it is in this electronDist. ${String(error)}`);
  }
}
