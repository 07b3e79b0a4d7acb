export const activityMethods = {};
