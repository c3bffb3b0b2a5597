// The part of Nakama 3.40's JavaScript runtime that the module uses.

export type Environment = Record<string, string | undefined>;

export interface Context {
  /** Absent when a server calls with the HTTP key. */
  userId?: string;
  /** Present when a player calls on a socket. */
  sessionId?: string;
  /** Present in a match. */
  matchId?: string;
  /** The configuration's `runtime.env`. */
  env: Environment;
}

export interface Logger {
  error(format: string, ...values: unknown[]): void;
}

export interface Presence {
  userId: string;
  sessionId: string;
  username: string;
  node: string;
}

export interface Departed extends Presence {
  /** One of Go's `PresenceReason`s. It arrives wrapped in an object. */
  reason: unknown;
}

export interface MatchMessage {
  sender: Presence;
  opCode: number;
  data: ArrayBuffer | null;
  receiveTimeMs: number;
}

export interface Dispatcher {
  broadcastMessage(opCode: number, data: ArrayBuffer, presences: Presence[] | null): void;
  matchKick(presences: Presence[]): void;
  matchLabelUpdate(label: string): void;
}

export interface StorageKey {
  collection: string;
  key: string;
  userId: string;
}

export interface StorageWrite extends StorageKey {
  value: unknown;
  /** The version that has to be stored for the write to happen. Without one, it always does. */
  version?: string;
  permissionRead: number;
  permissionWrite: number;
}

export interface Validated {
  validatedPurchases: { environment: string; providerResponse: string }[];
}

export interface WriteRequest {
  objects?: {
    collection?: string;
    key?: string;
    value?: string;
    permissionRead?: number;
    permissionWrite?: number;
  }[];
}

export interface DeviceSignIn {
  account?: { id?: string };
  create?: boolean;
}

export interface LeaderboardRecord {
  ownerId: string;
  username: string | null;
  score: number;
  metadata: { matches?: number } | null;
}

export interface Stream {
  mode: number;
  label?: string;
  subject?: string;
}

export interface Nakama {
  base64Decode(text: string): ArrayBuffer;
  binaryToString(bytes: ArrayBuffer): string;
  stringToBinary(text: string): ArrayBuffer;
  secureRandomBytes(count: number): ArrayBuffer;
  localcacheGet(key: string, fallback: number): number;
  localcachePut(key: string, value: number, secondsToLive: number): void;
  storageRead(keys: StorageKey[]): { value: unknown; version: string }[];
  storageWrite(writes: StorageWrite[]): { version: string }[];
  storageList(
    userId: null,
    collection: string,
    limit: number,
    cursor?: string,
  ): { objects: { value: unknown }[]; cursor: string | null };
  sqlQuery(query: string, values?: string[]): Record<string, unknown>[];
  storageDelete(keys: StorageKey[]): void;
  leaderboardCreate(
    id: string,
    authoritative: boolean,
    order: "asc" | "desc",
    operator: "set",
    resetSchedule: null,
    metadata: null,
    enableRanks: boolean,
  ): void;
  leaderboardRecordWrite(
    id: string,
    owner: string,
    username: string,
    score: number,
    subscore: number,
    metadata: { matches?: number },
  ): LeaderboardRecord;
  leaderboardRecordsList(
    id: string,
    owners: string[],
    limit: number,
  ): { records: LeaderboardRecord[]; ownerRecords: LeaderboardRecord[] };
  leaderboardRecordDelete(id: string, owner: string): void;
  usersGetId(ids: string[]): object[];
  streamUserJoin(userId: string, sessionId: string, stream: Stream, hidden: boolean): void;
  streamUserLeave(userId: string, sessionId: string, stream: Stream): void;
  streamCount(stream: Stream): number;
  leaderboardsGetId(ids: string[]): object[];
  leaderboardDelete(id: string): void;
  linkDevice(userId: string, deviceId: string): void;
  accountDeleteId(userId: string, leaveTombstone: boolean): void;
  purchaseValidateApple(userId: string, receipt: string, keepReceipt: boolean): Validated;
  purchaseValidateGoogle(userId: string, receipt: string, keepReceipt: boolean): Validated;
  matchCreate(handler: string, params: Record<string, string>): string;
  matchGet(matchId: string): object | null;
  matchList(
    limit: number,
    authoritative: boolean,
    label: null,
    minSize: null,
    maxSize: null,
    query: string,
  ): { label: string }[];
  notificationSend(
    userId: string,
    subject: string,
    content: object,
    code: number,
    sender: null,
    persistent: boolean,
  ): void;
}

/** Every hook and handler begins with the same three arguments. */
export type Handler<Arguments extends unknown[], Result> = (
  context: Context,
  logger: Logger,
  nk: Nakama,
  ...rest: Arguments
) => Result;

/** Nakama copies a match's state after every call, so the referee is kept elsewhere. */
export type State = Record<string, never>;

/** Returning `null` ends the match. */
export type Continued = { state: State } | null;

type MatchCallback<Arguments extends unknown[], Result = Continued> = Handler<
  [dispatcher: Dispatcher, tick: number, state: State, ...Arguments],
  Result
>;

export interface MatchHandler {
  matchInit: Handler<[Record<string, string>], { state: State; tickRate: number }>;
  matchJoinAttempt: MatchCallback<
    [Presence, Record<string, string> | null],
    { state: State; accept: boolean; rejectMessage?: string }
  >;
  matchJoin: MatchCallback<[Presence[]]>;
  matchLeave: MatchCallback<[Departed[]]>;
  matchLoop: MatchCallback<[MatchMessage[]]>;
  matchTerminate: MatchCallback<[graceSeconds: number]>;
  matchSignal: MatchCallback<[data: string]>;
}

export interface MatchmakerAdd {
  matchmakerAdd: {
    minCount?: number;
    maxCount?: number;
    query?: string;
    stringProperties?: Record<string, string>;
    numericProperties?: Record<string, number>;
  };
}

export interface MatchmakerEntry {
  presence: Presence;
  properties: Record<string, string | number>;
}

/** A hook that returns `null` refuses the request, and closes the socket if it came on one. */
export type Hook<Request> = Handler<[Request], Request | null>;

export interface Initializer {
  getConfig(): { runtime: { http_key: string } };
  registerMatch(name: string, handler: MatchHandler): void;
  registerMatchmakerMatched(hook: Handler<[MatchmakerEntry[]], string>): void;
  registerRpc(id: string, rpc: Handler<[string], string>): void;
  registerRtBefore<Request>(message: string, hook: Hook<Request>): void;
  registerBeforeValidatePurchaseApple(hook: Hook<unknown>): void;
  registerBeforeValidatePurchaseGoogle(hook: Hook<unknown>): void;
  registerBeforeValidateSubscriptionApple(hook: Hook<unknown>): void;
  registerBeforeValidateSubscriptionGoogle(hook: Hook<unknown>): void;
  registerBeforeAuthenticateDevice(hook: Hook<DeviceSignIn>): void;
  registerBeforeAuthenticateCustom(hook: Hook<unknown>): void;
  registerBeforeAuthenticateEmail(hook: Hook<unknown>): void;
  registerBeforeAuthenticateApple(hook: Hook<unknown>): void;
  registerBeforeAuthenticateFacebook(hook: Hook<unknown>): void;
  registerBeforeAuthenticateFacebookInstantGame(hook: Hook<unknown>): void;
  registerBeforeAuthenticateGameCenter(hook: Hook<unknown>): void;
  registerBeforeAuthenticateGoogle(hook: Hook<unknown>): void;
  registerBeforeAuthenticateSteam(hook: Hook<unknown>): void;
  registerBeforeLinkDevice(hook: Hook<unknown>): void;
  registerBeforeListMatches(hook: Hook<unknown>): void;
  registerBeforeCreateGroup(hook: Hook<unknown>): void;
  registerBeforeAddFriends(hook: Hook<unknown>): void;
  registerBeforeUpdateAccount(hook: Hook<unknown>): void;
  registerBeforeDeleteAccount(hook: Hook<unknown>): void;
  registerBeforeWriteStorageObjects(hook: Hook<WriteRequest>): void;
  registerBeforeDeleteStorageObjects(hook: Hook<unknown>): void;
}
