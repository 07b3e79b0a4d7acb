export const laneMethods = {};
