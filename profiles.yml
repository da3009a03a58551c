# dbt works in a database of its own, beside the warehouse. A build that passes publishes from it.
robopref:
  target: build
  outputs:
    # The models alone. `robopref build` takes the other steps itself.
    models: &models
      type: duckdb
      path: >-
        {%- set folder, slash, name = (env_var('ROBOPREF_DB', '') or 'data/robopref.duckdb').replace('\\', '/').rpartition('/') -%}
        {{ folder }}{{ slash }}.robopref-{{ name }}/work.duckdb
      threads: 4
      disable_transactions: true
      config_options:
        autoinstall_known_extensions: false
        preserve_insertion_order: false
        memory_limit: "{{ env_var('ROBOPREF_MEMORY_LIMIT', '') or '2GB' }}"
    # A bare `dbt build`, whose hooks land, check and publish through this plugin.
    build:
      <<: *models
      plugins:
        - module: robopref.pipeline.plugin
          config:
            only_reads: "{{ (flags.WHICH in ('generate', 'show', 'test')) | as_bool }}"
