sources:
  - name: landing
    schema: landed
    tables:
      - {name: releases, description: "One row per release that landed."}
      - {name: files, description: "One row per raw file read."}
      - {name: mappings, description: "The column or code chosen for each role."}
      - {name: findings, description: "What a loader noticed, under the name of the check that reports it."}
      - {name: versions, description: "The stored format and the package that is building."}
