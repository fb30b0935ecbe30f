#!/usr/bin/env bash
# Creates or updates everything in Azure except the code.
set -euo pipefail

group=${1:?usage: deploy-infra.sh RESOURCE_GROUP [PARAMETER_FILE]}
parameters=${2:-$(dirname "$0")/main.bicepparam}

if [[ ! -f $parameters ]]; then
  echo "$parameters does not exist: copy infra/example.bicepparam to it, and edit it." >&2
  exit 2
fi

# The other scripts find this deployment's outputs by its name.
az deployment group create --resource-group "$group" --name sitegate --parameters "$parameters" \
  --query 'properties.outputs.{app: appName.value, serviceBusHost: serviceBusHost.value}' --output yaml

# A deployment never deletes, so after a switch to the ladder "no-heartbeat" would fire for ever.
unused=$(az deployment group show --resource-group "$group" --name sitegate \
  --query properties.outputs.unusedRuleIds.value --output tsv)
for rule in $unused; do
  az rest --method delete --url "$rule?api-version=2023-12-01" --output none
done
