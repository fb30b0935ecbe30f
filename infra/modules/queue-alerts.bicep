metadata description = 'Alerts on what Service Bus counts. They work even when the app logs nothing.'

import { Thresholds } from 'types.bicep'

param name string
param namespaceId string
param queue string
param actionGroupId string
param thresholds Thresholds

var alerts = [
  {
    name: 'dead-letters'
    meaning: 'Messages lie in the dead-letter queue.'
    metric: 'DeadletteredMessages'
    aggregation: 'Maximum'
    window: 'PT15M'
    threshold: thresholds.?deadLetters ?? 0
  }
  {
    // A waiting customer's clone is scheduled, not active, so a backlog does not count here.
    name: 'unread'
    meaning: 'The queue has not been emptied for half an hour.'
    metric: 'ActiveMessages'
    aggregation: 'Minimum'
    window: 'PT30M'
    threshold: thresholds.?unreadMessages ?? 0
  }
]

resource rules 'Microsoft.Insights/metricAlerts@2018-03-01' = [
  for alert in alerts: {
    name: '${name}-${alert.name}'
    location: 'global'
    properties: {
      description: '${alert.meaning} See "${alert.name}" in docs/runbook.md.'
      enabled: true
      severity: 1
      scopes: [namespaceId]
      evaluationFrequency: 'PT5M'
      windowSize: alert.window
      autoMitigate: true
      criteria: {
        'odata.type': 'Microsoft.Azure.Monitor.SingleResourceMultipleMetricCriteria'
        allOf: [
          {
            name: alert.name
            criterionType: 'StaticThresholdCriterion'
            metricNamespace: 'Microsoft.ServiceBus/namespaces'
            metricName: alert.metric
            dimensions: [{ name: 'EntityName', operator: 'Include', values: [queue] }]
            timeAggregation: alert.aggregation
            operator: 'GreaterThan'
            threshold: alert.threshold
          }
        ]
      }
      actions: [{ actionGroupId: actionGroupId }]
    }
  }
]
