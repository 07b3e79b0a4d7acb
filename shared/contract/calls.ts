export const callMethods = {};
