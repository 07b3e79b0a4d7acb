export const registryMethods = {};
