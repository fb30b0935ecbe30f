#!/usr/bin/env bash
# Gives the app's identity the Graph application permissions below, and takes away any other.
# Safe to run again. It takes a Privileged Role Administrator.
set -euo pipefail

permissions=(
  Group.ReadWrite.All
  Sites.Manage.All
  Sites.ReadWrite.All
  User.Read.All
)

group=${1:?usage: grant-graph-permissions.sh RESOURCE_GROUP}
graph_app=00000003-0000-0000-c000-000000000000

# Looked up, not passed in: a mistaken ID would strip some other app of its permissions.
identity=$(az deployment group show --resource-group "$group" --name sitegate \
  --query properties.outputs.principalId.value --output tsv)
: "${identity:?the last run of deploy-infra.sh did not succeed}"

endpoint=$(az cloud show --query endpoints.microsoftGraphResourceId --output tsv)
assignments=${endpoint%/}/v1.0/servicePrincipals/$identity/appRoleAssignments
graph=$(az ad sp show --id "$graph_app" --query id --output tsv)
held=$(az rest --url "$assignments" --query "value[?resourceId=='$graph'].[appRoleId, id]" --output tsv)

wanted=
for permission in "${permissions[@]}"; do
  role=$(az ad sp show --id "$graph_app" --query "appRoles[?value=='$permission'].id" --output tsv)
  : "${role:?Graph has no application permission named $permission}"
  wanted+=" $role"
  if [[ $held == *"$role"* ]]; then
    echo "Already has $permission"
  else
    az rest --method post --url "$assignments" --output none \
      --body "{\"principalId\": \"$identity\", \"resourceId\": \"$graph\", \"appRoleId\": \"$role\"}"
    echo "Granted $permission"
  fi
done

while read -r role assignment; do
  if [[ -n $role && $wanted != *"$role"* ]]; then
    az rest --method delete --url "$assignments/$assignment" --output none </dev/null
    echo "Revoked the permission with ID $role, which SiteGate does not use"
  fi
done <<<"$held"
