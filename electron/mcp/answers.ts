import type { Reply } from '#electron/dispatch/types.ts';
import type { RpcError } from '#shared/contract/calls.ts';
import { HTTP_STATUS } from '#shared/errors.ts';
import { OK, refusalIn } from './device-tools.ts';
import { greeting, listFor, resultFor } from './eras.ts';
import { errorText, type Message, resultText, RPC, toolError } from './wire.ts';

const RESULT_START = '{"result":';
const NO_TOOLS = '{"tools":[]}';

/** The refusal in words, with each fault in the input that its message does not name. */
export function explanation(reply: Reply): string {
  const { message, problems = [] } = refusalIn(reply);
  const unsaid = problems.filter((problem) => !message.includes(problem.message));
  return [message, ...unsaid.map((problem) => `${problem.path}: ${problem.message}`)].join('\n');
}

/** Why there are no tools for now, if there are none. */
export function noticeIn(list: Reply): string | undefined {
  return list.status === OK ? undefined : `No tools are offered for now. ${explanation(list)}`;
}

/** A host gives up on a server whose list fails, so a lost right is an empty list. */
export function listIn(list: Reply): string {
  return list.status === OK ? list.body : NO_TOOLS;
}

export function greetingAnswer(request: Message, list: Reply): string {
  const { instructions = noticeIn(list) } = JSON.parse(list.body) as { instructions?: string };
  return resultText(request, greeting(request, instructions));
}

export function listAnswer(request: Message, list: Reply): string {
  if (list.status < HTTP_STATUS.internal)
    return resultText(request, listFor(request, listIn(list)));
  return errorText(request.id ?? null, { code: RPC.internalError, message: explanation(list) });
}

/** A result is cut out of the gate's reply, and never parsed. */
export function callAnswer(request: Message, reply: Reply): string {
  if (reply.status !== OK) return resultText(request, toolError(explanation(reply)));
  if (reply.body.startsWith(RESULT_START)) {
    return resultText(request, resultFor(request, reply.body.slice(RESULT_START.length, -1)));
  }
  return errorText(request.id ?? null, (JSON.parse(reply.body) as { rpcError: RpcError }).rpcError);
}
