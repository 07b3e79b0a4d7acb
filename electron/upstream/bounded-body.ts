import { tooLarge, type UpstreamFailure } from './failure.ts';

const LF = 0x0a;
const CR = 0x0d;
/** Room for an event's field names and id, beside the message that it carries. */
const EVENT_FRAMING_BYTES = 1024;

/** Fails a body that grows past `limit`. In an event stream, the limit is on each event. */
export function boundedBody(
  limit: number,
  isEventStream: boolean,
  onOverflow?: (failure: UpstreamFailure) => void,
): TransformStream<Uint8Array, Uint8Array> {
  const fits = isEventStream ? eventMeter(limit + EVENT_FRAMING_BYTES) : bodyMeter(limit);
  return new TransformStream({
    transform(chunk, controller): void {
      if (fits(chunk)) return controller.enqueue(chunk);
      const failure = tooLarge(limit);
      onOverflow?.(failure);
      controller.error(failure);
    },
  });
}

function bodyMeter(limit: number): (chunk: Uint8Array) => boolean {
  let size = 0;
  return (chunk) => (size += chunk.length) <= limit;
}

function eventMeter(limit: number): (chunk: Uint8Array) => boolean {
  let size = 0;
  let previous = 0;
  return (chunk) => {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index] ?? 0;
      // An empty line ends an event; a line ends in LF, CR or both.
      const endsEvent =
        previous === LF ? byte === LF || byte === CR : previous === CR && byte === CR;
      size = endsEvent ? 0 : size + 1;
      if (size > limit) return false;
      previous = byte;
    }
    return true;
  };
}
