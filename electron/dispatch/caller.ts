export interface Account {
  id: string;
  name: string;
  isOwner: boolean;
}

export interface CallingDevice {
  id: string;
  name: string;
  /** The one profile or Agent that it may reach. */
  limit: { brainId: string; id: string } | null;
}

export type VisitorCaller = { kind: 'visitor'; via: 'window' | 'browser' | 'cli'; account: null };
export type UnpairedCaller = { kind: 'unpaired'; via: 'device'; account: null };
export type OperatorCaller = { kind: 'operator'; via: 'cli'; account: Account };

export interface SessionCaller {
  kind: 'person';
  via: 'window' | 'browser';
  account: Account;
  sessionHash: string;
}

export interface DeviceCaller {
  kind: 'device';
  via: 'device';
  account: Account;
  device: CallingDevice;
}

export type PersonCaller = SessionCaller | OperatorCaller;
export type AccountCaller = PersonCaller | DeviceCaller;
export type Caller = AccountCaller | VisitorCaller | UnpairedCaller;
