#!/usr/bin/env bash
# Registers the deployed app in Entra, adds the client ID to the parameter file, and deploys that.
# Safe to run again. It takes a Cloud Application Administrator.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=infra/common.sh
source "$here/common.sh"

group=${1:?usage: set-up-sign-in.sh RESOURCE_GROUP [PARAMETER_FILE]}
parameters=${2:-$here/main.bicepparam}

given=$(compile_parameters "$parameters")
app=$(deployed "$group" appName)
url=$(deployed "$group" url)
issuer=$(deployed "$group" issuer)
identity=$(deployed "$group" principalId)
graph=$(graph_url)

errors=$(mktemp)
trap 'rm "$errors"' EXIT

# For some seconds, parts of Entra deny that a new object exists. Any other refusal is final.
entra() {
  local method=$1 path=$2 pause
  shift 2
  for pause in 2 4 8 16 32 ''; do
    az rest --method "$method" --url "$graph/$path" --output tsv "$@" 2>"$errors" && return
    if [[ -z $pause ]] || ! grep -qE 'ResourceNotFound|does not (exist|reference)|cannot be found' "$errors"; then
      cat "$errors" >&2
      return 1
    fi
    sleep "$pause"
  done
}

upsert() {
  entra patch "$1" --headers Prefer=create-if-missing --body "$2" >/dev/null
}

role() {
  echo "{\"id\": \"$1\", \"value\": \"$2\", \"displayName\": \"$2\", \"description\": \"$3\",
    \"isEnabled\": true, \"allowedMemberTypes\": [\"User\", \"Application\"]}"
}

# Assignments and consent refer to these IDs, so they must never change.
reader=6f0c1d52-83b7-4e0a-9a41-2d7c5be3f918
operator=b94e27a6-0c35-4f6d-8e72-51a9d3c80b47
scope=3d8a5f19-e642-47cb-b0d3-97f14c6a2e85
azure_cli=04b07795-8ddb-461a-bbee-02f9e1bf7b46

api="\"requestedAccessTokenVersion\": 2, \"oauth2PermissionScopes\": [{
  \"id\": \"$scope\", \"value\": \"user_impersonation\", \"type\": \"Admin\", \"isEnabled\": true,
  \"adminConsentDisplayName\": \"Use SiteGate\", \"adminConsentDescription\": \"Use SiteGate in the user's own role.\"}]"

# Found by its unique name, because anyone can give another registration the same display name.
# The platform asks for an ID token together with the code.
registration="applications(uniqueName='$app')"
upsert "$registration" "{
  \"displayName\": \"SiteGate ($app)\", \"signInAudience\": \"AzureADMyOrg\", \"api\": {$api},
  \"appRoles\": [$(role $reader Reader 'Looks at customers and builds.'), $(role $operator Operator 'Looks, and takes every action.')],
  \"web\": {\"homePageUrl\": \"$url/api/board\", \"redirectUris\": [\"$url/.auth/login/aad/callback\"],
    \"implicitGrantSettings\": {\"enableIdTokenIssuance\": true}}}"
client=$(entra get "$registration" --query appId)

# Graph refuses to pre-authorise a scope in the request that makes it.
entra patch "$registration" --body "{\"identifierUris\": [\"api://$client\"], \"api\": {$api,
  \"preAuthorizedApplications\": [{\"appId\": \"$azure_cli\", \"delegatedPermissionIds\": [\"$scope\"]}]}}"

upsert "applications(appId='$client')/federatedIdentityCredentials(name='app-identity')" \
  "{\"issuer\": \"$issuer\", \"subject\": \"$identity\", \"audiences\": [\"api://AzureADTokenExchange\"]}"

upsert "servicePrincipals(appId='$client')" '{"appRoleAssignmentRequired": true}'
principal=$(entra get "servicePrincipals(appId='$client')" --query id)

# Where assignment is required, users cannot consent for themselves, even to signing in.
microsoft_graph=$(az ad sp show --id 00000003-0000-0000-c000-000000000000 --query id --output tsv)
consent=$(entra get "servicePrincipals/$principal/oauth2PermissionGrants" \
  --query "value[?consentType=='AllPrincipals' && resourceId=='$microsoft_graph'].id")
if [[ -n $consent ]]; then
  entra patch "oauth2PermissionGrants/$consent" --body '{"scope": "openid profile email"}'
else
  entra post oauth2PermissionGrants --body "{\"scope\": \"openid profile email\", \"consentType\": \"AllPrincipals\",
    \"clientId\": \"$principal\", \"resourceId\": \"$microsoft_graph\"}" >/dev/null
fi
echo "Registered $app with client ID $client"

if [[ $given != *'"signIn": {'* ]]; then
  printf "\nparam signIn = { clientId: '%s' }\n" "$client" >>"$parameters"
  echo "Added signIn to $parameters"
elif [[ $given != *"\"clientId\": \"$client\""* ]]; then
  echo "$parameters has another signIn. Give it clientId: '$client', and run deploy-infra.sh." >&2
  exit 1
fi

live=$(az deployment group show --resource-group "$group" --name sitegate \
  --query properties.outputs.clientId.value --output tsv)
if [[ $live != "$client" ]] && ! "$here/deploy-infra.sh" "$group" "$parameters"; then
  echo "Entra is ready, but $parameters is not deployed. An Owner of the group can run deploy-infra.sh with it." >&2
  exit 1
fi
echo "Sign-in is on at $url/api/board. assign-role.sh lets people in."
echo "Host keys are refused, unless signIn in $parameters has hostKeys: true."
