export const healthMethods = {};
