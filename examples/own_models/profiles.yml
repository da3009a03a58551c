own_models:
  target: analysis
  outputs:
    analysis:
      type: duckdb
      # Your models go to a file of their own, which no robopref build touches.
      path: analysis.duckdb
      attach:
        - path: "{{ env_var('ROBOPREF_DB', '../../data/sample.duckdb') }}"
          alias: warehouse
          read_only: true
