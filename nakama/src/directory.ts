// Listed matches and who is online, on Nakama's match labels and its stream of notifications.

import type { Nakama } from "./nakama.ts";

export interface Listing {
  kind: string;
}

/** Every socket is in its user's stream of this mode. */
const NOTIFICATIONS = 0;

const NOTICE_CODE = 1;

const shelf = (isRoom: boolean): string => (isRoom ? "rooms" : "live");

/** The listing is a string inside the label, so that Nakama indexes nothing that a player wrote as a field. */
export function labelOf(listing: Listing | null): string {
  if (!listing) return "{}";
  return JSON.stringify({
    shelf: shelf(listing.kind === "room"),
    listing: JSON.stringify(listing),
  });
}

export function listings(nk: Nakama, ofRooms: boolean, limit: number): unknown[] {
  const matches = nk.matchList(limit, true, null, null, null, `+label.shelf:${shelf(ofRooms)}`);
  return matches.map(({ label }): unknown => {
    return JSON.parse((JSON.parse(label) as { listing: string }).listing);
  });
}

export function whoIsOnline(nk: Nakama, userIds: string[]): string[] {
  return userIds.filter((subject) => nk.streamCount({ mode: NOTIFICATIONS, subject }) > 0);
}

export function notify(nk: Nakama, userId: string, notice: object): void {
  nk.notificationSend(userId, "notice", notice, NOTICE_CODE, null, false);
}
