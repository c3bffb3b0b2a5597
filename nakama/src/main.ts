// The module's entry. Nakama reads these registrations from the syntax tree, so each has to be a
// plain statement that names a top-level function.

import { beforeMatchDataSend, forbid } from "./guards";
import {
  matchInit,
  matchJoin,
  matchJoinAttempt,
  matchLeave,
  matchLoop,
  matchSignal,
  matchTerminate,
} from "./match";
import type { Context, Initializer, Logger, Nakama } from "./nakama";
import {
  beforeMatchmakerAdd,
  matchmakerMatched,
  rpcHello,
  rpcRoomCreate,
  rpcRoomFind,
} from "./services";

function InitModule(
  _context: Context,
  _logger: Logger,
  nk: Nakama,
  initializer: Initializer,
): void {
  nk.leaderboardCreate("ranked", true, "desc", "set", null, null, true);

  initializer.registerMatch("set", {
    matchInit,
    matchJoinAttempt,
    matchJoin,
    matchLeave,
    matchLoop,
    matchTerminate,
    matchSignal,
  });
  initializer.registerRpc("hello", rpcHello);
  initializer.registerRpc("room_create", rpcRoomCreate);
  initializer.registerRpc("room_find", rpcRoomFind);
  initializer.registerRtBefore("MatchmakerAdd", beforeMatchmakerAdd);
  initializer.registerMatchmakerMatched(matchmakerMatched);
  initializer.registerRtBefore("MatchDataSend", beforeMatchDataSend);

  // Knowing its id is what opens a Private Room.
  initializer.registerBeforeListMatches(forbid);
  // A client could otherwise write its own rating before the referee does.
  initializer.registerBeforeWriteStorageObjects(forbid);
  initializer.registerBeforeDeleteStorageObjects(forbid);
  // Each of these carries free text from one player to another, or is a match with no referee.
  initializer.registerRtBefore("ChannelJoin", forbid);
  initializer.registerRtBefore("MatchCreate", forbid);
  initializer.registerRtBefore("PartyCreate", forbid);
  initializer.registerRtBefore("StatusUpdate", forbid);
  initializer.registerBeforeAddFriends(forbid);
  initializer.registerBeforeCreateGroup(forbid);
  initializer.registerBeforeUpdateAccount(forbid);
}

// Nakama calls it by name. An export would make the bundle a module, which Nakama cannot load.
Object.freeze(InitModule);
