select dataset, participant_id, item as attribute, value
from {{ source("persim", "demographics") }}
union all
select dataset, participant_id, 'bfi10_' || item, {{ to_number("value") }}::integer::varchar
from {{ source("persim", "bfi") }}
