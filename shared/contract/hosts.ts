export const hostMethods = {};
