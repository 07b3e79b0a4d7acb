export const vaultMethods = {};
