// Copy to main.bicepparam and edit. It holds no secret, so it can be committed.
using 'main.bicep'

param alertEmails = ['operations@contoso.example']
param defaultOwners = ['lead@contoso.example']
param cap = 2

// Object IDs of the users, groups and identities that may send customers.
param publishers = []

param settings = {
  SITEGATE_SITE_TIMEOUT: '30m'
}

param thresholds = {
  oldestWaitMinutes: 120
}
