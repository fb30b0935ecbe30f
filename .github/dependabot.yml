version: 2
updates:
  - package-ecosystem: maven
    directory: /
    schedule:
      interval: weekly
    groups:
      routine:
        update-types: [minor, patch]
    ignore:
      # Held back on purpose. pom.xml gives the reasons.
      - dependency-name: com.google.protobuf:protobuf-java
      - dependency-name: org.apache.artemis:*
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
  - package-ecosystem: npm
    directory: /.ci
    schedule:
      interval: monthly
