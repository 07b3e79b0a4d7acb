import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Credentials, Dispatch } from '#electron/dispatch/types.ts';
import { HTTP_STATUS, Refusal } from '#shared/errors.ts';
import { answerMethod, bearerOf, padWhileWaiting } from './exchange.ts';
import { senderOf } from './sender.ts';
import { keepSession, type SessionCookie, sessionOf } from './session-cookie.ts';

/** The prefix keeps a site on a neighbouring subdomain from planting a session of its own. */
const COOKIE: SessionCookie = { name: '__Host-braincat', path: '/', secure: true };

/** Holds any sign-in. A larger body is not read until its sender is known. */
const STRANGERS_BODY = {
  bytes: 16 * 1024,
  refusal: () => new Refusal('unauthenticated', 'Sign in, or send a device token, and try again.'),
};

function credentialsOf(request: IncomingMessage, response: ServerResponse): Credentials {
  const { headers } = request;
  const sender = senderOf(headers);
  return headers.authorization === undefined
    ? { via: 'browser', token: sessionOf(response, COOKIE), sender }
    : { via: 'remote', token: bearerOf(request), sender };
}

async function isKnown(dispatch: Dispatch, credentials: Credentials): Promise<boolean> {
  const { status } = await dispatch(credentials, 'changes.poll', {});
  return status !== HTTP_STATUS.unauthenticated;
}

/** Answers a method at the public address, for a browser or a device. */
export async function answerPublicMethod(
  dispatch: Dispatch,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const credentials = credentialsOf(request, response);
  const isMember = await isKnown(dispatch, credentials);
  answerMethod(
    request,
    response,
    async (method, input, channel) => {
      // A stranger's reply may have to set the cookie, which it cannot once it has begun.
      if (isMember) padWhileWaiting(response);
      return keepSession(response, COOKIE, await dispatch(credentials, method, input, channel));
    },
    isMember ? undefined : STRANGERS_BODY,
  );
}
