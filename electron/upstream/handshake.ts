import {
  Client,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientOptions,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import type { JsonObject } from '#shared/manifest.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { Endpoint } from './endpoint.ts';
import { answerWithDefaults } from './forms.ts';
import type { Link } from './link.ts';

const CLIENT_INFO = { name: 'brain-catalogue', version: manifest.version };
const BRIEF_PROBE: Negotiation = { mode: 'auto', probe: { timeoutMs: 3000 } };
const UNSUPPORTED_VERSION = -32022;

type Negotiation = ClientOptions['versionNegotiation'];

/**
 * Agrees on a protocol version. A program is first greeted the 2025 way, which each of them answers
 * one way or the other, whereas an older one may ignore the 2026 probe or exit on it. Streamable
 * HTTP is probed first, since a server of both eras announces changes there only to 2026 clients.
 */
export async function handshake(
  link: Link,
  endpoint: Endpoint,
  options: { signal: AbortSignal; timeout: number },
  acceptsFormDefaults = false,
): Promise<Client> {
  async function attempt(versionNegotiation: Negotiation): Promise<Client> {
    options.signal.throwIfAborted();
    const client = new Client(CLIENT_INFO, { versionNegotiation });
    if (acceptsFormDefaults) {
      client.registerCapabilities({ elicitation: { form: {} } });
      client.setRequestHandler('elicitation/create', answerWithDefaults);
    }
    const wire = link.transport();
    // The SDK's probe heeds no signal, only the end of its transport.
    options.signal.addEventListener('abort', () => void wire.close());
    try {
      await client.connect(wire, options);
      return client;
    } catch (error) {
      await wire.close();
      throw error;
    }
  }

  if (endpoint.transport === 'streamable_http') {
    // A token may have to be refreshed inside the probe, which takes its own time.
    const signsIn = endpoint.authProvider !== undefined;
    try {
      return await attempt(signsIn ? { mode: 'auto' } : BRIEF_PROBE);
    } catch (error) {
      if (!mayDislikeProbe(error)) throw error;
    }
  }
  try {
    return await attempt({ mode: 'legacy' });
  } catch (error) {
    if (!mayWantProbe(error)) throw error;
    // A server that asks for a newer version is given all the time there is.
    if (error instanceof SdkHttpError || Number(error.code) === UNSUPPORTED_VERSION) {
      return attempt({ mode: 'auto' });
    }
    return attempt(BRIEF_PROBE).catch(() => {
      throw error;
    });
  }
}

function mayDislikeProbe(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status >= 500;
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

function mayWantProbe(error: unknown): error is ProtocolError | SdkHttpError {
  return error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400);
}

/** What each request carries in `_meta` from 2026 on, in place of a session. */
export function envelopeOf(client: Client): JsonObject | undefined {
  if (client.getProtocolEra() !== 'modern') return undefined;
  return {
    [PROTOCOL_VERSION_META_KEY]: client.getNegotiatedProtocolVersion(),
    [CLIENT_INFO_META_KEY]: CLIENT_INFO,
    [CLIENT_CAPABILITIES_META_KEY]: {},
  };
}
