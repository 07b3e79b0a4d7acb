export const doctorMethods = {};
