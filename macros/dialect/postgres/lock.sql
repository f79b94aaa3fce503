{#
    Each session of the one writer shares an advisory lock, whose first key stands for the state and whose second for
    the writer's token. It ends with the session, and so with its last statement. The key 0 admits one asker at a time.
    A session outlasts its process by a moment, so this asks for two seconds.
#}
{% macro postgres__outstage_try_lock(state, token, holder) %}
    {% set key, own = outstage.postgres_lock_key(state), outstage.postgres_lock_key(token) %}
    {% set ask %}
        create or replace function pg_temp.outstage_lock(holder text) returns text language plpgsql as $$
        declare
            other text;
        begin
            for attempt in 1..20 loop
                perform pg_advisory_lock({{ key }}, 0), pg_stat_clear_snapshot();
                other := ({{ outstage.postgres_lock_holders(key) }} and objid <> {{ own }});
                if other is null then
                    perform set_config('application_name', holder, false);
                    perform pg_advisory_lock_shared({{ key }}, {{ own }});
                end if;
                perform pg_advisory_unlock({{ key }}, 0);
                exit when other is null;
                perform pg_sleep(0.1);
            end loop;
            return other;
        end $$;
        commit;
        select pg_temp.outstage_lock({{ outstage.literal(holder) }})
    {% endset %}
    {{ return(outstage.fetch(ask).rows[0][0]) }}
{% endmacro %}

{% macro postgres__outstage_lock_holder(state) %}
    {{ return(outstage.fetch(outstage.postgres_lock_holders(outstage.postgres_lock_key(state))).rows[0][0]) }}
{% endmacro %}

{% macro postgres_lock_key(text) %} {{ return(local_md5(text)[:7] | int(base=16) + 1) }} {% endmacro %}

{% macro postgres_lock_holders(key) %}
    select min(coalesce(nullif(application_name, ''), 'the session ' || pg_locks.pid))
    from pg_locks
    left join pg_stat_activity on pg_locks.pid = pg_stat_activity.pid
    where
        locktype = 'advisory'
        and database = (select oid from pg_database where datname = current_database())
        and (classid, objsubid) = ({{ key }}, 2)
        and objid <> 0
{% endmacro %}
