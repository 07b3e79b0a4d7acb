export const oauthMethods = {};
