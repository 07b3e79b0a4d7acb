export function saveFile(name: string, pieces: BlobPart[]): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob(pieces));
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
