create table raw.metrics as
select
    dateadd(hour, -1 - n, cast('{{ now }}' as timestamp_ntz)) as event_time,
    'cost' as metric_type,
    cast(n as double) as metric_value,
    cast('{{ now }}' as timestamp_ntz) as loaded_at
from raw.numbers
