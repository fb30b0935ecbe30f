@export()
@sealed()
type Topic = {
  resourceGroup: string
  namespace: string
  name: string
}

@export()
@sealed()
@description('An alert fires above its threshold. The defaults stand beside the alerts.')
type Thresholds = {
  oldestWaitMinutes: int?

  @maxValue(1440)
  stalledMinutes: int?

  stuckMinutes: int?

  @minValue(5)
  @maxValue(59)
  noHeartbeatMinutes: int?

  deferralsPerHour: int?

  failedBuilds: int?

  @maxValue(29)
  throttledMinutes: int?

  rejectedMessages: int?

  deadLetters: int?

  unreadMessages: int?
}
