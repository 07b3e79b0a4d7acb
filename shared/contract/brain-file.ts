export const brainFileMethods = {};
