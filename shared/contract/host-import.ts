export const hostImportMethods = {};
