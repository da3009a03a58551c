select *
from {{ ref("known_tasks") }}
union all by name
select * exclude (source_file, source_row, source_line)
from {{ source("study", "tasks") }}
order by dataset, task
