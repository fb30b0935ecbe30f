#!/usr/bin/env bash
# Builds the code and uploads it to the app that deploy-infra.sh made.
set -euo pipefail

group=${1:?usage: deploy-app.sh RESOURCE_GROUP}
cd "$(dirname "$0")/.."

# Given a name that does not exist, the plugin would create a second app. So this never guesses.
app=$(az deployment group show --resource-group "$group" --name sitegate \
  --query properties.outputs.appName.value --output tsv)
: "${app:?the last run of deploy-infra.sh did not succeed}"
subscription=$(az account show --query id --output tsv)

# The plugin turns HTTPS Only off whenever it updates a Flex Consumption app, and has no option
# against it. It does so before the upload, so a failed upload needs the repair too.
require_https() {
  az functionapp update --resource-group "$group" --name "$app" --set httpsOnly=true --output none
}
trap require_https EXIT

mvn --batch-mode --no-transfer-progress -DskipTests package azure-functions:deploy \
  -DauthType=azure_cli -DsubscriptionId="$subscription" \
  -DfunctionResourceGroup="$group" -DfunctionAppName="$app"
