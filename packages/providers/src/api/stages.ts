import { HOSTED_STAGES, type HostedStage } from "@hookledger/schemas";

export function isAhead(stage: HostedStage, of: HostedStage): boolean {
  return HOSTED_STAGES.indexOf(stage) > HOSTED_STAGES.indexOf(of);
}

export function isPending(stage: HostedStage): boolean {
  return isAhead("expired", stage);
}
