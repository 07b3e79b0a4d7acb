import { slugFor } from '#electron/catalogue/slugs.ts';
import type { Prober } from '#electron/connect/prober.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import { childPath } from '#electron/manifests/json.ts';
import type { Parts } from '#electron/parts.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { laneMethods } from '#shared/contract/lanes.ts';
import { Refusal } from '#shared/errors.ts';
import { addRemoteServer, type RemoteServer } from './add-remote.ts';
import { readAddress } from './custom-address.ts';
import { findTools } from './find-tools.ts';
import { policyHandlers, requireMayAddServer } from './policy.ts';
import type { Recipe } from './recipe.ts';
import { Recipes } from './recipes.ts';

function fromRecipe(recipe: Recipe, input: Parsed<'catalog.add'>): RemoteServer {
  const missing = recipe.credentials.filter(({ secret }) => !Object.hasOwn(input.secrets, secret));
  refuseProblems(
    missing.map(({ secret }) => ({ path: childPath('$.secrets', secret), message: 'is required' })),
  );
  const description = recipe.note ? `${recipe.description}. ${recipe.note}` : recipe.description;
  return { ...input, description, manifest: recipe.manifest, approve: 'firstListing' };
}

function fromAddress({ url: typed, auth, found, ...input }: Parsed<'server.add'>): RemoteServer {
  const { url, head, secrets } = readAddress(typed, auth);
  if (!found && !head.oauth) throw new Refusal('invalid', 'Find its tools first, to approve them.');
  // Before consent the server will not say, so its path is the only sign of the older transport.
  const likely = /\/sse\/?$/.test(new URL(url).pathname) ? 'sse' : 'streamable_http';
  const { manifest } = validateManifest({
    ...head,
    key: slugFor(input.name, () => false),
    name: input.name,
    description: input.description ?? '',
    transport: found?.transport ?? likely,
    tools: found?.tools ?? [],
  });
  return {
    ...input,
    manifest,
    secrets: Object.fromEntries(secrets),
    approve: found ? 'manifest' : 'firstListing',
  };
}

export function laneHandlers(parts: Parts, prober: Prober): Handlers<keyof typeof laneMethods> {
  const catalog = new Recipes(parts.home);
  return {
    ...policyHandlers,

    'catalog.list': ({ caller }) => {
      const { recipes, skipped } = catalog.list();
      return {
        recipes: recipes.map(({ manifest: _manifest, ...summary }) => summary),
        skipped: caller.account.isOwner ? skipped : [],
      };
    },

    'catalog.add': async (context, input) => {
      requireMayAddServer(context, input);
      const server = fromRecipe(catalog.require(input.recipe), input);
      return addRemoteServer(parts, prober, context, server);
    },

    'server.find': (context, input) => findTools(parts.upstream, context, input),

    'server.add': async (context, input) => {
      requireMayAddServer(context, input);
      return addRemoteServer(parts, prober, context, fromAddress(input));
    },
  };
}
