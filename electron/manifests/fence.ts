/** A line that opens or closes a block of code in Markdown. No JSON string can hold one. */
const FENCE = /^[ \t]{0,8}(?:`{3,8}|~{3,8}) ?[A-Za-z\d]{0,10}[ \t]{0,8}$/gm;

/** Blanks the fence that comes along from a README or a chat. All else keeps its place. */
export function withoutFence(text: string): string {
  return text.replace(FENCE, (fence) => ' '.repeat(fence.length));
}

/** Whether the text has a fenced block, and `offset` is before or after it. */
export function isOutsideFence(text: string, offset: number): boolean {
  const [opening, closing] = text.matchAll(FENCE);
  if (!opening || !closing) return false;
  return offset < opening.index || offset > closing.index;
}
