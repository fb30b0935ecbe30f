metadata description = 'Charts of the events that the app logs.'

param name string
param location string
param insightsId string

var events = loadTextContent('../queries/events.kql')

var charts = [
  { title: 'Slots in use', query: loadTextContent('../queries/charts/slots.kql') }
  { title: 'Oldest wait (minutes)', query: loadTextContent('../queries/charts/oldest-wait.kql') }
  { title: 'Queue wait (minutes)', query: loadTextContent('../queries/charts/queue-wait.kql') }
  { title: 'Build duration (minutes)', query: loadTextContent('../queries/charts/build-duration.kql') }
  { title: 'End to end (minutes)', query: loadTextContent('../queries/charts/end-to-end.kql') }
  { title: 'Received against finished (running totals)', query: loadTextContent('../queries/charts/flow.kql') }
  { title: 'Throttling', query: loadTextContent('../queries/charts/throttling.kql') }
]

var hour = 3600000

// The workbook format numbers its kinds: item 9 holds parameters, parameter 4 is a time range,
// item 3 is a query, and aggregation 2 shows a line's maximum in the legend.
var timePicker = {
  type: 9
  name: 'parameters'
  content: {
    version: 'KqlParameterItem/1.0'
    style: 'pills'
    parameters: [
      {
        id: guid('TimeRange')
        version: 'KqlParameterItem/1.0'
        name: 'TimeRange'
        label: 'Time range'
        type: 4
        isRequired: true
        value: { durationMs: 24 * hour }
        typeSettings: {
          allowCustom: true
          selectableValues: map([1, 4, 24, 7 * 24, 30 * 24], hours => { durationMs: hours * hour })
        }
      }
    ]
  }
}

var chartItems = [
  for chart in charts: {
    type: 3
    name: chart.title
    customWidth: '50'
    content: {
      version: 'KqlItem/1.0'
      title: chart.title
      query: 'let grain = {TimeRange:grain};\n${events}${chart.query}'
      queryType: 0
      resourceType: 'microsoft.insights/components'
      timeContextFromParameter: 'TimeRange'
      visualization: 'timechart'
      aggregation: 2
      size: 0
    }
  }
]

resource workbook 'Microsoft.Insights/workbooks@2023-06-01' = {
  name: guid(insightsId, name)
  location: location
  kind: 'shared'
  properties: {
    displayName: 'SiteGate'
    category: 'workbook'
    sourceId: insightsId
    serializedData: string({
      version: 'Notebook/1.0'
      items: concat([timePicker], chartItems)
      fallbackResourceIds: [insightsId]
    })
  }
}
