default:
  image: $SPILLWAY_IMAGE

shard:
  parallel: 4
  script:
    - spillway run faults --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards]

report:
  needs: [shard]
  when: always
  script:
    - spillway merge shards/*
  artifacts:
    when: always
    paths: [spillway-out]
    reports:
      junit: spillway-out/junit.xml
