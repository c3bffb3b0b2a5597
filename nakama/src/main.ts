// The module's entry. Nakama reads these registrations from the syntax tree, so each has to be a
// plain statement, or one in a `try`, that names a top-level function.

import { requireSecretKey, rpcAdmin } from "./admin.ts";
import { beforeSignIn } from "./disk.ts";
import { beforeMatchDataSend, beforeMatchJoin, beforeWrite, forbid } from "./guards.ts";
import {
  matchInit,
  matchJoin,
  matchJoinAttempt,
  matchLeave,
  matchLoop,
  matchSignal,
  matchTerminate,
} from "./match.ts";
import type { Context, Initializer, Logger, Nakama } from "./nakama.ts";
import { openLadder, postLeftScores } from "./scores.ts";
import {
  beforeMatchmakerAdd,
  beforeMatchmakerRemove,
  matchmakerMatched,
  rpcAccountDelete,
  rpcCensus,
  rpcChallenge,
  rpcChallengeDecline,
  rpcContacts,
  rpcDailyStart,
  rpcDailyStatus,
  rpcDealSeen,
  rpcHello,
  rpcLinkCreate,
  rpcLinkRedeem,
  rpcLobbyList,
  rpcNameReport,
  rpcProfileDeal,
  rpcProfileRead,
  rpcPurchaseList,
  rpcPurchaseValidate,
  rpcRecover,
  rpcRoomCreate,
  rpcRoomFind,
  rpcTournamentCreate,
} from "./services.ts";

function InitModule(_context: Context, logger: Logger, nk: Nakama, initializer: Initializer): void {
  openLadder(nk);
  postLeftScores(nk, logger);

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
  initializer.registerRpc("census", rpcCensus);
  initializer.registerRpc("recover", rpcRecover);
  initializer.registerRpc("deal_seen", rpcDealSeen);
  initializer.registerRpc("room_create", rpcRoomCreate);
  initializer.registerRpc("room_find", rpcRoomFind);
  initializer.registerRpc("tournament_create", rpcTournamentCreate);
  initializer.registerRpc("lobby_list", rpcLobbyList);
  initializer.registerRpc("profile_read", rpcProfileRead);
  initializer.registerRpc("profile_deal", rpcProfileDeal);
  initializer.registerRpc("contacts", rpcContacts);
  initializer.registerRpc("challenge", rpcChallenge);
  initializer.registerRpc("challenge_decline", rpcChallengeDecline);
  initializer.registerRpc("name_report", rpcNameReport);
  initializer.registerRpc("daily_status", rpcDailyStatus);
  initializer.registerRpc("daily_start", rpcDailyStart);
  initializer.registerRpc("link_create", rpcLinkCreate);
  initializer.registerRpc("link_redeem", rpcLinkRedeem);
  initializer.registerRpc("account_delete", rpcAccountDelete);
  initializer.registerRpc("purchase_validate", rpcPurchaseValidate);
  initializer.registerRpc("purchase_list", rpcPurchaseList);
  try {
    requireSecretKey(initializer);
    initializer.registerRpc("admin", rpcAdmin);
  } catch (error) {
    logger.error("the admin RPC is off: %s", String(error));
  }
  initializer.registerRtBefore("MatchmakerAdd", beforeMatchmakerAdd);
  initializer.registerRtBefore("MatchmakerRemove", beforeMatchmakerRemove);
  initializer.registerMatchmakerMatched(matchmakerMatched);
  initializer.registerRtBefore("MatchDataSend", beforeMatchDataSend);
  initializer.registerRtBefore("MatchJoin", beforeMatchJoin);
  initializer.registerBeforeWriteStorageObjects(beforeWrite);
  initializer.registerBeforeAuthenticateDevice(beforeSignIn);

  // These would create accounts and devices without the module's limits.
  initializer.registerBeforeAuthenticateCustom(forbid);
  initializer.registerBeforeAuthenticateEmail(forbid);
  initializer.registerBeforeAuthenticateApple(forbid);
  initializer.registerBeforeAuthenticateFacebook(forbid);
  initializer.registerBeforeAuthenticateFacebookInstantGame(forbid);
  initializer.registerBeforeAuthenticateGameCenter(forbid);
  initializer.registerBeforeAuthenticateGoogle(forbid);
  initializer.registerBeforeAuthenticateSteam(forbid);
  initializer.registerBeforeLinkDevice(forbid);
  // Listing matches would reveal their ids, and an id lets anyone into a Private Room.
  initializer.registerBeforeListMatches(forbid);
  // The RPC `account_delete` does these, and clears up after them.
  initializer.registerBeforeDeleteAccount(forbid);
  initializer.registerBeforeDeleteStorageObjects(forbid);
  // These would use the stores' credentials on receipts that the referee has not looked at.
  initializer.registerBeforeValidatePurchaseApple(forbid);
  initializer.registerBeforeValidatePurchaseGoogle(forbid);
  initializer.registerBeforeValidateSubscriptionApple(forbid);
  initializer.registerBeforeValidateSubscriptionGoogle(forbid);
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
