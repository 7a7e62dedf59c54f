package com.example.util;

import java.util.LinkedHashMap;
import java.util.Map;

public final class LinkedLruCache<K, V> extends LinkedHashMap<K, V> {
    private final int maxEntries;

    private LinkedLruCache(int maxEntries) {
        super(16, 0.75f, true);
        this.maxEntries = maxEntries;
    }

    public static <K, V> LinkedLruCache<K, V> create(int maxEntries) {
        return new LinkedLruCache<>(maxEntries);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        System.out.println("eldest: " + eldest);
        return size() > maxEntries;
    }
}
