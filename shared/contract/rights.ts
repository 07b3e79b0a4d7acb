export const rightsMethods = {};
