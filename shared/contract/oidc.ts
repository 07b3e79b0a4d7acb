export const oidcMethods = {};
